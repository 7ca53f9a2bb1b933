bin_PROGRAMS += bin/adreval
bin_adreval_SOURCES = \
	%D%/answer.c %D%/answer.h \
	%D%/items.c \
	%D%/join.c %D%/join.h \
	%D%/levels.c %D%/levels.h \
	%D%/losses.c \
	%D%/main.c \
	%D%/matching.c %D%/matching.h \
	%D%/reports.h \
	%D%/rows.c %D%/rows.h \
	%D%/rules.c \
	%D%/runs.c \
	%D%/scores.c \
	%D%/series.c %D%/series.h \
	%D%/statistics.c %D%/statistics.h \
	%D%/sweep.c
