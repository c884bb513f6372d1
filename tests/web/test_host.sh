#!/usr/bin/env bash
# The page that hosts a game, in Chromium.
exec node tests/web/host.js
