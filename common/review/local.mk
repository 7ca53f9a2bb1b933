libadr_a_SOURCES += \
	%D%/casebook.c %D%/casebook.h \
	%D%/cases.c %D%/cases.h \
	%D%/checksums.c %D%/checksums.h \
	%D%/columns.c %D%/columns.h \
	%D%/database.c %D%/database.h \
	%D%/intake.c %D%/intake.h \
	%D%/listing.c %D%/listing.h \
	%D%/page.c %D%/page.h \
	%D%/review.c %D%/review.h \
	%D%/selection.c %D%/selection.h \
	%D%/shown.c %D%/shown.h \
	%D%/stamps.c %D%/stamps.h \
	%D%/verdicts.c %D%/verdicts.h
