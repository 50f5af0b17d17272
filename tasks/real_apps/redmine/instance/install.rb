# Make the database of a Redmine that is set up, and has no projects yet.

require_relative "boot"

ActiveRecord::Migration.verbose = false
ActiveRecord::MigrationContext.new(Rails.root.join("db/migrate").to_s, ActiveRecord::SchemaMigration).migrate
ActiveRecord::Base.descendants.each(&:reset_column_information)
Redmine::DefaultData::Loader.load("en")
%w[Testing Support].each { |name| TimeEntryActivity.create!(name: name) }

# Nobody is an administrator, and no role has repositories, which run programs on any path of the host.
User.where(admin: true).update_all(status: User::STATUS_LOCKED, hashed_password: "")
withheld = Redmine::AccessControl.permissions.select { |each| each.project_module == :repository }.map(&:name)
withheld += %i[add_project add_subprojects close_project delete_project import_issues import_time_entries]
Role.find_each { |role| role.remove_permission!(*withheld) }

{
  app_title: "Northwind Projects",
  welcome_text: "Track work, log your time and keep the wiki current. For an account, ask the IT desk.",
  text_formatting: "textile",
  timespan_format: "decimal",
  start_of_week: "1",
  login_required: "1",
  self_registration: "0",
  lost_password: "0",
  unsubscribe: "0",
  twofa: "0",
  enabled_scm: [],
  notified_events: [],
  thumbnails_enabled: "0",
  # So a change to a subtask changes no other issue.
  parent_issue_dates: "independent",
  parent_issue_priority: "independent",
  parent_issue_done_ratio: "independent"
}.each { |name, value| Setting[name] = value }

# Redmine reads all its settings again at each request while one of them is dated in its future.
Setting.update_all(updated_on: Time.utc(2020))
