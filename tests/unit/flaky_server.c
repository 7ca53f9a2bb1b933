/* flaky_server - an HTTP server on the loopback address that fails as it is told to.
 *
 * usage: flaky_server FILE ANSWER...
 *
 * It prints its port, gives one ANSWER to each request, and ends. On standard error it lists the
 * offset that each request asked for. An ANSWER is an HTTP status, or:
 *     whole     the rest of FILE
 *     unranged  all of FILE, whatever was asked for
 *     drop      100 bytes, and then the connection closes
 *     stall     100 bytes, and then nothing until the client gives up
 *     silent    the connection closes at once
 */
#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PART = 100, LIFETIME_SECONDS = 60 };

static size_t read_offset(FILE *request)
{
    static const char RANGE[] = "Range: bytes=";
    char line[1024];
    size_t offset = 0;

    while (fgets(line, sizeof line, request) && line[0] != '\r')
        if (!strncmp(line, RANGE, strlen(RANGE)))
            offset = strtoul(line + strlen(RANGE), NULL, 10);
    return offset;
}

static void answer(int client, const char *how, const char *file, size_t size)
{
    FILE *request = fdopen(client, "r");
    size_t offset = read_offset(request), sent = PART;

    fprintf(stderr, "%zu\n", offset);
    if (!strcmp(how, "unranged") || offset > size)
        offset = 0;
    if (!strcmp(how, "unranged") || !strcmp(how, "whole"))
        sent = size - offset;
    if (strtol(how, NULL, 10))
        dprintf(client, "HTTP/1.1 %s Failed\r\nContent-Length: 0\r\n\r\n", how);
    else if (strcmp(how, "silent") != 0 && offset)
        dprintf(client,
                "HTTP/1.1 206 Part\r\nContent-Range: bytes %zu-%zu/%zu\r\nContent-Length: "
                "%zu\r\n\r\n%.*s",
                offset, size - 1, size, size - offset, (int)sent, file + offset);
    else if (strcmp(how, "silent") != 0)
        dprintf(client, "HTTP/1.1 200 OK\r\nContent-Length: %zu\r\n\r\n%.*s", size, (int)sent,
                file);
    if (!strcmp(how, "stall"))
        fgetc(request);
    fclose(request);
}

int main(int argc, char **argv)
{
    static char text[1 << 16];
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t address_size = sizeof address;
    int server = socket(AF_INET, SOCK_STREAM, 0);
    FILE *file = argc > 1 ? fopen(argv[1], "r") : NULL;

    if (!file)
        return EXIT_FAILURE;
    size_t size = fread(text, 1, sizeof text - 1, file);

    fclose(file);
    if (bind(server, (struct sockaddr *)&address, address_size) < 0 || listen(server, 1) < 0 ||
        getsockname(server, (struct sockaddr *)&address, &address_size) < 0)
        return EXIT_FAILURE;
    signal(SIGPIPE, SIG_IGN);
    alarm(LIFETIME_SECONDS); /* A failed test must not leave it waiting. */
    dprintf(STDOUT_FILENO, "%d\n", ntohs(address.sin_port));
    for (int i = 2; i < argc; i++)
        answer(accept(server, NULL, NULL), argv[i], text, size);
    return EXIT_SUCCESS;
}
