#!/usr/bin/env bash
# The grammar that colours scripts.
exec node tests/editors/grammar.js
