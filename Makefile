# A thin front for CMake. README.md lists the targets.
JOBS ?= $(shell nproc)
DATA ?= ../shared/data
WORK ?= build/data
MODELS = screen slides logos voices meeting
CMAKE_FLAGS ?=
INSTALL = scripts/install-packages
MAKEFLAGS += --no-print-directory

build = cmake -S . -B build $(CMAKE_FLAGS) >/dev/null && cmake --build build -j $(JOBS) --target $(1)
venv = $(INSTALL) python && /usr/bin/python3 -m venv build/$(1) && build/$(1)/bin/pip install -q -r $(2)

.PHONY: all demo test test-peers lint data model eval eval-rooms bench clean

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

test:
	@$(INSTALL) build test
	@$(call build,all tests)
	@cd build && OMP_WAIT_POLICY=passive ctest -j $(JOBS) --output-on-failure

test-peers:
	@$(INSTALL) build test browser
	@$(call build,all probe sequence)
	@$(call venv,peers,tests/peers/requirements.txt)
	build/peers/bin/pytest -q tests/peers

lint:
	@$(INSTALL) build test lint
	@$(call build,all)
	@$(call venv,peers,tests/peers/requirements.txt)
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
	@$(call build,all network bic steering sequence)
	@$(call venv,bench,bench/requirements.txt)
	bench/compose-slides.sh build/reelmap $(WORK)
	build/bench/bin/python -m bench.run $(WORK) $(PARTS)

clean:
	rm -rf build
