# Serve Redmine on loopback: ruby serve.rb PORT

require_relative "boot"
require "puma/server"
require "timeout"

# Markup that takes hours to render would slow down every later episode.
app = ->(request) { Timeout.timeout(60, RuntimeError) { Rails.application.call(request) } }

server = Puma::Server.new(app, Puma::Events.stdio, min_threads: 1, max_threads: 4, environment: "production")
server.add_tcp_listener("127.0.0.1", Integer(ARGV.fetch(0)))
server.run.join
