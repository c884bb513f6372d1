#!/usr/bin/env bash
# What only the WebGL2 back end does, in Chromium.
exec node tests/web/webgl.js
