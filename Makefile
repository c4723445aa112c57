# A thin front for CMake. README.md lists the targets.
JOBS ?= $(shell nproc)
DATA ?= ../shared/data
WORK ?= build/data
MODELS = screen slides logos voices meeting
CMAKE_FLAGS ?=
FUZZ ?= -max_total_time=600
FUZZ_TARGETS = model transcript rttm room timeline labels
COMMA = ,
INSTALL = scripts/install-packages
MAKEFLAGS += --no-print-directory

build = cmake -S . -B build $(CMAKE_FLAGS) >/dev/null && cmake --build build -j $(JOBS) --target $(1)
sanitized = $(INSTALL) build test sanitize && \
	cmake -S . -B build/$(1) -DCMAKE_C_COMPILER=clang -DREELMAP_SANITIZE=$(2) -DCMAKE_C_FLAGS_RELEASE=-O2 >/dev/null && \
	cmake --build build/$(1) -j $(JOBS) --target $(3)
ctest = cd $(1) && OMP_WAIT_POLICY=passive ctest -j $(JOBS) --output-on-failure
binding = build/$(1)/bin/pip install -q --config-settings=build-dir=build/wheel .
venv = $(INSTALL) python && /usr/bin/python3 -m venv build/$(1) && build/$(1)/bin/pip install -q -r $(2)

.PHONY: all demo install deb test test-peers test-sanitized test-threads test-current fuzz lint data model eval eval-rooms bench clean

all:
	@$(call build,all)

demo:
	@$(INSTALL) build
	@$(call build,all)
ifeq ($(value VIDEO),)
	@[ -e build/demo/call.mp4 ] || build/reelmap synth call -o build/demo/call.mp4 >/dev/null
	@build/reelmap index build/demo/call.mp4 -o build/demo
else
	@build/reelmap index -- "$$VIDEO"
endif

install: all
	cmake --install build $(if $(PREFIX),--prefix $(PREFIX))

deb:
	@$(INSTALL) build deb
	@cmake -S . -B build/deb -DCMAKE_INSTALL_PREFIX=/usr >/dev/null && cmake --build build/deb -j $(JOBS)
	cd build/deb && cpack

test:
	@$(INSTALL) build test
	@$(call build,all tests)
	@$(call ctest,build)

test-sanitized:
	@$(call sanitized,address,address$(COMMA)undefined,tests)
	@$(call ctest,build/address) $(if $(SKIP),-E '$(SKIP)')

test-threads:
	@$(call sanitized,thread,thread,pipeline_pipeline pipeline_workers cli_workers)
	@$(call ctest,build/thread) -R 'pipeline|cli_workers'

fuzz:
	@$(call sanitized,address,address$(COMMA)undefined,fuzz)
	printf '%s\n' $(or $(PARTS),$(FUZZ_TARGETS)) | xargs -P $(JOBS) -I TARGET tests/fuzz/run build/address TARGET $(FUZZ)

test-current:
	@$(INSTALL) build test
	@scripts/test-current

test-peers:
	@$(INSTALL) build test browser
	@$(call build,all probe sequence)
	@$(call venv,peers,tests/peers/requirements.txt)
	@$(call binding,peers)
	build/peers/bin/pytest -q tests/peers

lint:
	@$(INSTALL) build test lint
	@$(call build,all)
	@$(call venv,peers,tests/peers/requirements.txt)
	scripts/check-imports
	git ls-files -z '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
	git ls-files -z '*.c' | xargs -0 -n 4 -P $(JOBS) clang-tidy -p build --quiet
	build/peers/bin/ruff check .
	build/peers/bin/ruff format --check .
	build/peers/bin/mypy

data:
	@$(INSTALL) build data
	@$(call build,all)
	for model in $(MODELS); do models/$$model/data.sh $(DATA) $(WORK) || exit; done

model: data
	@$(INSTALL) fonts
	for model in $(or $(PARTS),$(MODELS)); do models/$$model/train.sh build/reelmap $(WORK) || exit; done

eval: data
	@$(call venv,bench,bench/requirements.txt)
	for part in $(or $(PARTS),screen slides logos meeting); do bench/eval-$$part.sh build/reelmap $(WORK) || exit; done

eval-rooms:
	@$(INSTALL) build python
	@$(call build,all)
	/usr/bin/python3 -m bench.rooms build/reelmap $(DATA)/meetings build/eval

bench: data
	@$(INSTALL) test bench
	@$(call build,all api network bic steering sequence)
	@$(call venv,bench,bench/requirements.txt)
	@$(call binding,bench)
	bench/compose-slides.sh build/reelmap $(WORK)
	build/bench/bin/python -m bench.run $(WORK) $(PARTS)

clean:
	rm -rf build
