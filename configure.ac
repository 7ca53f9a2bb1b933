AC_PREREQ([2.69])
AC_INIT([adrpipe], [0.2.0])
AC_CONFIG_SRCDIR([filters/twtok/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S

dnl ADR_NEED(VARIABLE, HEADER, LIBRARY, FUNCTION, DEBIAN-PACKAGE)
AC_DEFUN([ADR_NEED], [
  AC_CHECK_HEADER([$2], [], [AC_MSG_ERROR([$2 is missing; on Debian, install $5])])
  AC_CHECK_LIB([$3], [$4], [AC_SUBST([$1], [-l$3])],
    [AC_MSG_ERROR([lib$3 is missing; on Debian, install $5])])])

AC_SEARCH_LIBS([exp], [m])
ADR_NEED([ZLIB_LIBS], [zlib.h], [z], [crc32_z], [zlib1g-dev])
ADR_NEED([YAML_LIBS], [yaml.h], [yaml], [yaml_parser_load], [libyaml-dev])
ADR_NEED([UTF8PROC_LIBS], [utf8proc.h], [utf8proc], [utf8proc_iterate], [libutf8proc-dev])
ADR_NEED([BLIS_LIBS], [blis.h], [blis], [bli_sgemm_ex], [libblis-dev])
ADR_NEED([LINEAR_LIBS], [linear.h], [linear], [get_decfun_coef], [liblinear-dev])
ADR_NEED([LBFGS_LIBS], [lbfgs.h], [lbfgs], [lbfgs_parameter_init], [liblbfgs-dev])
ADR_NEED([STEMMER_LIBS], [libstemmer.h], [stemmer], [sb_stemmer_new], [libstemmer-dev])
ADR_NEED([ARCHIVE_LIBS], [archive.h], [archive], [archive_read_new], [libarchive-dev])
ADR_NEED([EXPAT_LIBS], [expat.h], [expat], [XML_ParserCreateNS], [libexpat1-dev])
ADR_NEED([BZIP2_LIBS], [bzlib.h], [bz2], [BZ2_bzDecompress], [libbz2-dev])
ADR_NEED([LZMA_LIBS], [lzma.h], [lzma], [lzma_stream_decoder], [liblzma-dev])
ADR_NEED([ZSTD_LIBS], [zstd.h], [zstd], [ZSTD_DCtx_setParameter], [libzstd-dev])
ADR_NEED([SQLITE_LIBS], [sqlite3.h], [sqlite3], [sqlite3_changes64], [libsqlite3-dev])
ADR_NEED([NETTLE_LIBS], [nettle/hmac.h], [nettle], [nettle_hmac_sha256_digest], [nettle-dev])

AC_ARG_WITH([isal],
  [AS_HELP_STRING([--without-isal], [inflate gzip with zlib, even if the faster ISA-L is found])])
AS_IF([test "$with_isal" != no],
  [AC_CHECK_HEADER([isa-l/igzip_lib.h],
    [AC_CHECK_LIB([isal], [isal_inflate],
      [AC_SUBST([ISAL_LIBS], [-lisal]) AC_DEFINE([HAVE_ISAL])])])])
AS_IF([test "$with_isal" = yes && test -z "$ISAL_LIBS"],
  [AC_MSG_ERROR([ISA-L is missing; on Debian, install libisal-dev])])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [ADR_CFLAGS="$ADR_CFLAGS -Werror"])
AC_ARG_ENABLE([sanitizers],
  [AS_HELP_STRING([--enable-sanitizers], [build with AddressSanitizer and UBSan])])
AS_IF([test "$enable_sanitizers" = yes], [
  ADR_CFLAGS="$ADR_CFLAGS -DADR_SANITIZE -fsanitize=address,undefined -fno-sanitize-recover=all"])
AC_SUBST([ADR_CFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
