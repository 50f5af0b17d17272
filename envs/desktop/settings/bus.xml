{# One bus serves the session and AT-SPI. The env joins from outside, so it has no user id here. #}
<busconfig>
  <type>session</type>
  <listen>systemd:</listen>
  <allow_anonymous/>
  <servicedir>{{ own }}</servicedir>
  <policy context="default">
    <allow user="*"/><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
  </policy>
  <limit name="max_replies_per_connection">4096</limit>
</busconfig>
