libadr_a_SOURCES += \
	%D%/run.c %D%/run.h \
	%D%/stage.c %D%/stage.h \
	%D%/train.c %D%/train.h
