PYTHON ?= python3
MW_HOME ?= /usr/share/mediawiki
BIN := .venv/bin
WIKI_PACKAGES := mediawiki php-cli php-sqlite3
INSTALL_WIKI := apt-get install --yes --no-install-recommends $(WIKI_PACKAGES)

.PHONY: demo test lint mediawiki models

demo: .venv/installed
	@for article in examples/*.wiki; do $(BIN)/rubricator suggest --file "$$article" || exit; done

test: lint mediawiki
	MW_HOME=$(MW_HOME) $(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

models: .venv/installed
	@test -n "$(CORPUS)" || { echo "Name the folder of training exports: make models CORPUS=..." >&2; exit 1; }
	for language in en fr; do \
		$(BIN)/rubricator train "$(CORPUS)"/$$language-train-* --from-scratch --seed 0 \
			--output bot/rubricator/models/$$language || exit; \
	done

# The tests start their own wiki from these packages.
mediawiki:
	@if test -f $(MW_HOME)/api.php && php -m 2>/dev/null | grep -q pdo_sqlite; then :; \
	elif test "$$(id -u)" = 0 && command -v apt-get >/dev/null; then \
		apt-get update && DEBIAN_FRONTEND=noninteractive $(INSTALL_WIKI); \
	else \
		echo "The tests need MediaWiki and PHP with SQLite. On Debian or Ubuntu, run:"; \
		echo "    sudo $(INSTALL_WIKI)"; \
		echo "Elsewhere, install PHP, unpack MediaWiki and run: make test MW_HOME=/path/to/mediawiki"; \
		exit 1; \
	fi >&2

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed
