#!/usr/bin/env bash
# The debugger, driven by the protocol's own test client.
exec node tests/editors/debugger.js
