"""Events, invitations and birthdays."""
