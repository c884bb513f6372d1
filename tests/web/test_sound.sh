#!/usr/bin/env bash
# What a page plays, in Chromium.
exec node tests/web/sound.js
