/* Preloaded into the bot: each sync takes 5 ms longer, and adds a byte to the file $SYNC_COUNT. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

int fdatasync(int file) {
    static int count = -1;
    if (count < 0) count = open(getenv("SYNC_COUNT"), O_WRONLY | O_CREAT | O_APPEND, 0600);
    if (write(count, ".", 1) < 0) return -1;
    usleep(5000);
    return syscall(SYS_fdatasync, file);
}

int fsync(int file) { return fdatasync(file); }
