# With PKG_CONFIG_PATH set to the lib/pkgconfig of the package, `make` gives a static program.
scale: main.c
	$(CC) -std=c99 -static -o $@ $< $$(pkg-config --cflags --libs --static tensorc_runtime)
