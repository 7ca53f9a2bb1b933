bin_SCRIPTS += bin/adrfetch
EXTRA_DIST += %D%/adrfetch.sh

bin/adrfetch: %D%/adrfetch.sh Makefile
	$(AM_V_GEN){ $(SCRIPT); } <'$(srcdir)/%D%/adrfetch.sh'
