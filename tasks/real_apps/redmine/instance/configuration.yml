# With no email_delivery, no mail is sent. No other program is run on a file that a policy uploads.
production:
  imagemagick_convert_command: /bin/false
  gs_command: /bin/false
  mirror_plugins_assets_on_startup: false
