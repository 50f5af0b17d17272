production:
  adapter: sqlite3
  database: <%= Redmine.root.join("redmine.sqlite3").to_s.to_json %>
  timeout: 30000
