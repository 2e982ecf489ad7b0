/* Programs that are hard to judge: each argument is a step. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define MIB (1L << 20)

static void spin(void) {
    for (volatile int forever = 1; forever;) {
    }
}

static void *work_200_ms(void *unused) {
    struct timespec used = {0};
    while (used.tv_sec == 0 && used.tv_nsec < 200000000) clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return unused;
}

static void work_in_four_threads(void) {
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, work_200_ms, NULL);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
}

static char *reserve(long bytes) {
    char *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) exit(9);
    return memory;
}

static void touch(long bytes) { memset(reserve(bytes), 1, bytes); }

/* Each call takes a little over 1 KiB of stack. */
static int recurse(long depth) {
    volatile char frame[1024];
    frame[0] = 1;
    return depth == 0 ? 0 : recurse(depth - 1) + frame[0];
}

static void flood(FILE *stream, long bytes) {
    static char line[4096];
    memset(line, 'x', sizeof line - 1);
    line[sizeof line - 1] = '\n';
    for (; bytes > 0; bytes -= sizeof line) fwrite(line, 1, sizeof line, stream);
}

/* The daemon has a session of its own and keeps our streams open. Its process id is in the file `pid`. */
static void leave_daemon(void) {
    int ready[2];
    if (pipe(ready)) exit(9);
    if (fork() == 0) {
        setsid();
        if (fork()) _exit(0);
        FILE *file = fopen("pid", "w");
        fprintf(file, "%d\n", getpid());
        fclose(file);
        close(ready[1]);
        sleep(600);
        _exit(0);
    }
    close(ready[1]);
    if (read(ready[0], ready, 1)) exit(9);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        const char *step = argv[i];
        if (!strcmp(step, "answer")) puts("3"), fflush(stdout);
        if (!strcmp(step, "spin")) spin();
        if (!strcmp(step, "sleep")) sleep(600);
        if (!strcmp(step, "work")) work_200_ms(NULL);
        if (!strcmp(step, "threads")) work_in_four_threads();
        if (!strcmp(step, "deaf")) signal(SIGTERM, SIG_IGN), signal(SIGXCPU, SIG_IGN), signal(SIGXFSZ, SIG_IGN);
        if (!strcmp(step, "fail")) return 3;
        if (!strcmp(step, "segfault")) *(volatile int *)8 = 0;
        if (!strcmp(step, "abort")) abort();
        if (!strcmp(step, "touch")) touch(100 * MIB);
        if (!strcmp(step, "reserve")) reserve(2048 * MIB);
        if (!strcmp(step, "recurse")) recurse(100 * 1024);
        if (!strcmp(step, "recurse-for-ever")) recurse(-1);
        if (!strcmp(step, "flood")) flood(stdout, 1L << 60);
        if (!strcmp(step, "flood-stderr")) flood(stderr, 40 * MIB);
        if (!strcmp(step, "daemon")) leave_daemon();
    }
    return 0;
}
