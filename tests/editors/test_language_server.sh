#!/usr/bin/env bash
# The language server, driven by the protocol's own library.
exec node tests/editors/language_server.js
