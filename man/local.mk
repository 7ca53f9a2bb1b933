dist_man_MANS = \
	man/adrablate.1 \
	man/adrbatch.1 \
	man/adrconv.1 \
	man/adrdict.1 \
	man/adreval.1 \
	man/adrfetch.1 \
	man/adrfilter.1 \
	man/adrner.1 \
	man/adrpipe-config.5 \
	man/adrpipe-figures.7 \
	man/adrpipe-internals.7 \
	man/adrpipe-models.7 \
	man/adrpipe-network.7 \
	man/adrpipe-records.5 \
	man/adrpipe-surveillance.7 \
	man/adrpipe-tuning.7 \
	man/adrpipe.7 \
	man/adrrel.1 \
	man/adrreport.1 \
	man/adrsignal.1 \
	man/adruniq.1 \
	man/adrvec.1 \
	man/twtok.1

man_MANS = man/adrpipe-settings.5
EXTRA_DIST += build-aux/settings-to-man.awk
CLEANFILES += man/adrpipe-settings.5

man/adrpipe-settings.5: conf/settings.yaml build-aux/settings-to-man.awk
	$(AM_V_GEN)$(MKDIR_P) man && \
		$(AWK) -f '$(srcdir)/build-aux/settings-to-man.awk' '$(srcdir)/conf/settings.yaml' >$@.tmp && mv $@.tmp $@

# build-aux/report-picture makes it.
EXTRA_DIST += man/report.png build-aux/report-picture
