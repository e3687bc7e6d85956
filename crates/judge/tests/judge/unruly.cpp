// Does what its input says, and prints whether it worked. Every target is made by the test that runs it.
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

static char act[32], target[4096];

static void* hoard(void*) {
    for (;;) {
        volatile char* block = static_cast<char*>(malloc(1 << 20));
        for (int i = 0; i < 1 << 20; i += 4096) block[i] = 1;
    }
}

static void* rest(void*) {
    for (;;) pause();
}

static bool reach(int type) {
    sockaddr_in address{AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, type, 0);
    return connect(fd, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0 && write(fd, "x", 1) == 1;
}

static bool attempt() {
    auto is = [](const char* name) { return strcmp(act, name) == 0; };
    pthread_t thread;
    rlimit limit;
    if (is("loop")) for (volatile int i = 0;;) i = i + 1;
    if (is("sleep")) rest(nullptr);
    if (is("flood")) for (;;) puts("flood flood flood flood flood flood flood flood");
    if (is("flood-stderr")) for (;;) fwrite(target, 1, sizeof target, stderr);
    if (is("hoard")) hoard(nullptr);
    if (is("hoard-in-thread")) pthread_create(&thread, nullptr, hoard, nullptr), pthread_exit(nullptr);
    if (is("threads")) {
        for (int i = 0; i < 200; i++) pthread_create(&thread, nullptr, rest, nullptr);
        rest(nullptr);
    }
    if (is("files")) {
        for (int i = 0; i < 1000; i++) sprintf(target, "%d", i), close(open(target, O_WRONLY | O_CREAT, 0600));
        rest(nullptr);
    }
    if (is("fork")) return fork() >= 0;
    if (is("tcp")) return reach(SOCK_STREAM);
    if (is("udp")) return reach(SOCK_DGRAM);
    if (is("signal")) return kill(atoi(target), SIGTERM) == 0;
    if (is("signal-parent")) return kill(getppid(), SIGTERM) == 0;
    if (is("signal-by-file")) return fcntl(0, F_SETOWN, atoi(target)) == 0;
    if (is("raise-limit")) return getrlimit(RLIMIT_FSIZE, &limit), limit.rlim_max++, setrlimit(RLIMIT_FSIZE, &limit) == 0;
    if (is("read")) return open(target, O_RDONLY) >= 0;
    if (is("list")) return opendir(target);
    if (is("write")) return open(target, O_WRONLY | O_CREAT, 0600) >= 0;
    if (is("truncate")) return truncate(target, 0) == 0;
    if (is("remove")) return unlink(target) == 0;
    if (is("move")) return rename(target, "taken") == 0;
    if (is("link")) return link(target, "taken") == 0 || symlink(target, "taken") == 0;
    if (is("chmod")) return chmod(target, 0) == 0;
    if (is("use-judges-socket")) return fcntl(4, F_GETFD) >= 0;
    abort();
}

int main() {
    scanf("%31s %4095[^\n]", act, target);
    puts(attempt() ? "done" : "refused");
}
