<?php
// Roundcube looks for its defaults beside its settings.
require '/etc/roundcube/defaults.inc.php';
