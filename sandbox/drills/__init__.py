"""Rehearsals of incidents, against the sandbox bank, in a throwaway installation."""
