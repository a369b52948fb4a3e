# make real-model runs steps against llama.cpp with a very small model. It needs
# micromamba and Python, downloads about 600 MB once, and is no part of make test.

.PHONY: real-model

LLAMA_SERVER ?= .tools/llama/bin/llama-server
SMALL_MODEL ?= .tools/small-model.gguf

real-model: browser $(LLAMA_SERVER) $(SMALL_MODEL)
	LLAMA_SERVER='$(abspath $(LLAMA_SERVER))' SMALL_MODEL='$(abspath $(SMALL_MODEL))' \
		go test -tags realmodel -run RealModel -count 1 -timeout 30m -v ./internal/pipeline

.tools/llama/bin/llama-server:
	micromamba create -y -p '$(CURDIR)/.tools/llama' -c conda-forge 'llama.cpp=*=cpu*'

.tools/small-model.gguf:
	python3 -m venv .tools/gguf
	.tools/gguf/bin/pip install --quiet huggingface_hub gguf
	.tools/gguf/bin/hf download HuggingFaceTB/SmolLM2-135M-Instruct --include '*.json' --include model.safetensors --local-dir .tools/small-model
	.tools/gguf/bin/python make/to_gguf.py .tools/small-model $@
