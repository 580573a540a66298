"""The one table that joins each task type to its handler. This is how a lower app reaches a higher one."""

from asynctasks.registry import Handlers

HANDLERS: Handlers = {}
