# Load Debian's Redmine with all that it writes, and all its settings, in this folder.

require "pathname"
require "securerandom"

# A DATABASE_URL that is meant for another app would take the place of our database.
ENV.delete_if { |name, _| name.match?(/\A(BUNDLE_|RAILS_|RACK_|REDMINE_|PUMA_)|DATABASE_URL\z/) }
ENV.update(
  "RAILS_ENV" => "production",
  "BUNDLE_GEMFILE" => File.join(__dir__, "Gemfile"),
  "BUNDLE_IGNORE_CONFIG" => "1",
  "BUNDLE_WITHOUT" => "test:ldap:minimagick",
  "SECRET_KEY_BASE" => SecureRandom.hex(64)
)

# Debian looks for an instance only under /var/lib/redmine.
module Redmine
  singleton_class.prepend(Module.new { define_method(:root) { Pathname.new(__dir__) } })
end

require "/usr/share/redmine/config/application"

Rails.application.configure do
  config.logger = ActiveSupport::Logger.new($stderr)
  config.log_level = :error
  # Nothing may outlive an episode: no cached search, and no job that is still running.
  config.cache_store = :null_store
  config.redmine_search_cache_store = nil
  config.active_job.queue_adapter = :inline
end
Rails.application.initialize!

# The database is thrown away, so it need not wait for the disk.
ActiveRecord::ConnectionAdapters::SQLite3Adapter.set_callback(:checkout, :after) do
  execute("PRAGMA synchronous = OFF")
end
