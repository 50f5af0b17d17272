"""Tasklane, the project tracker."""
