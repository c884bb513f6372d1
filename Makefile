# make            build the library, build/drift and the examples
# make run        play an example:  make run EXAMPLE=first-game ARGS='--size 1920x1080'
# make web        build for browsers: what drift serve, look and package need, and the examples
# make test       lint, tests, sanitizers and the other targets:  make test ONLY=physics  runs one module's tests
# make test-long  the tests, then soaks and longer fuzzing
# make pin        pins the fingerprints that every target must give, from this machine's run
# make bench      benchmarks:  make bench ONLY=render  runs one group
# make compare    the material test models beside three.js's pictures:  make compare DATA=folder ONLY=Sofa
EXAMPLE ?= first-game
FOLDER = examples/$(EXAMPLE)
PLAY = $(if $(wildcard $(FOLDER)/drift.json),build/drift run $(FOLDER),build/$(FOLDER))

.PHONY: all run web test test-long pin bench compare developer format reference cosine-table clean

all:
	@scripts/setup build
	@scripts/build build

run: all
	@test -d $(FOLDER) || { echo 'The examples are:' $(filter-out common,$(notdir $(patsubst %/.,%,$(wildcard examples/*/.)))) >&2; exit 2; }
	@$(PLAY) $(ARGS)

web: all
	@scripts/setup web
	@scripts/build-web
	@echo 'Play one with: build/drift serve build/web/examples/$(EXAMPLE)'

developer:
	@scripts/setup test
	@scripts/build build -DDRIFT_DEVELOPER=ON

test: developer
	@scripts/test $(ONLY)

test-long: developer
	@scripts/setup long
	@DRIFT_TEST_LONG=1 scripts/test $(ONLY)

pin: developer
	@scripts/pin

bench: developer
	@scripts/setup bench
	@scripts/build-peers
	@scripts/build-web -DDRIFT_DEVELOPER=ON >/dev/null
	@build/bench $(ONLY)

compare: all
	@scripts/setup web
	@scripts/build-peers npm
	@node bench/pictures/run.js '$(DATA)' '$(ONLY)'

format:
	@scripts/format

reference: all
	@build/drift reference -o docs/reference.md
	@build/drift script library >docs/script-library.md

cosine-table: all
	@cmake --build build --target drift_cosine_fitter
	@build/src/content/drift_cosine_fitter src/content/light/cosine_table.c

clean:
	rm -rf build build-sanitize build-cross build-web
