#!/usr/bin/env bash
# Edits that reach a running page, in Chromium.
exec node tests/web/edits.js
