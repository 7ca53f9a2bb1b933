libadr_a_SOURCES += \
	%D%/config.c %D%/config.h \
	%D%/declarations.c \
	%D%/digest.c \
	%D%/profile.c \
	%D%/settings.c %D%/settings.h \
	%D%/yaml.c %D%/yaml.h
