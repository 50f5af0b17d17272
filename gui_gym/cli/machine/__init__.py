"""What gui_gym needs from the machine: what `gui-gym doctor` checks and `gui-gym setup` installs."""
