libadr_a_SOURCES += \
	%D%/adapter.c %D%/adapter.h \
	%D%/base.c %D%/base.h \
	%D%/blstm.c %D%/blstm.h \
	%D%/bpe.c \
	%D%/letter_grams.c %D%/letter_grams.h \
	%D%/lstm.c %D%/lstm.h \
	%D%/safetensors.c %D%/safetensors.h \
	%D%/steps.c %D%/steps.h \
	%D%/subwords.h \
	%D%/transformer.c %D%/transformer.h \
	%D%/weights.c \
	%D%/tokenizer_file.c %D%/tokenizer_file.h \
	%D%/wordpiece.c
