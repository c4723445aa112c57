// GLib locks with bare futexes, which ThreadSanitizer cannot see. These wrappers tell it what each call
// orders. NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker's names
#include <glib.h>

void __tsan_acquire(void *address);
void __tsan_release(void *address);

#define WRAP(type, name, parameters)                                                                         \
    type __real_##name parameters;                                                                           \
    __attribute__((visibility("default"))) type __wrap_##name parameters

WRAP(void, g_mutex_lock, (GMutex * mutex)) {
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_mutex_unlock, (GMutex * mutex)) {
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, (GCond * condition, GMutex *mutex)) {
    __tsan_release(mutex);
    __real_g_cond_wait(condition, mutex);
    __tsan_acquire(mutex);
}

WRAP(gboolean, g_cond_wait_until, (GCond * condition, GMutex *mutex, gint64 deadline)) {
    __tsan_release(mutex);
    gboolean signalled = __real_g_cond_wait_until(condition, mutex, deadline);
    __tsan_acquire(mutex);
    return signalled;
}

typedef struct {
    GOnce *once;
    GThreadFunc function;
    void *argument;
} Once;

static void *run_once(void *data) {
    const Once *call = data;
    void *result = call->function(call->argument);
    __tsan_release((void *)&call->once->status);
    return result;
}

WRAP(void *, g_once_impl, (GOnce * once, GThreadFunc function, void *argument)) {
    void *result = __real_g_once_impl(once, run_once, &(Once){once, function, argument});
    __tsan_acquire((void *)&once->status);
    return result;
}

WRAP(gboolean, g_once_init_enter, (void *location)) {
    gboolean first = __real_g_once_init_enter(location);
    __tsan_acquire(location);
    return first;
}

WRAP(void, g_once_init_leave, (void *location, gsize result)) {
    __tsan_release(location);
    __real_g_once_init_leave(location, result);
}

static void *received(void *item) {
    if (item)
        __tsan_acquire(item);
    return item;
}

WRAP(void, g_async_queue_push, (GAsyncQueue * queue, void *item)) {
    __tsan_release(item);
    __real_g_async_queue_push(queue, item);
}

WRAP(void, g_async_queue_push_front, (GAsyncQueue * queue, void *item)) {
    __tsan_release(item);
    __real_g_async_queue_push_front(queue, item);
}

WRAP(void *, g_async_queue_pop, (GAsyncQueue * queue)) {
    return received(__real_g_async_queue_pop(queue));
}

WRAP(void *, g_async_queue_try_pop, (GAsyncQueue * queue)) {
    return received(__real_g_async_queue_try_pop(queue));
}

WRAP(void *, g_async_queue_timeout_pop, (GAsyncQueue * queue, guint64 timeout)) {
    return received(__real_g_async_queue_timeout_pop(queue, timeout));
}

// Reelmap's pools all have the same function.
static _Atomic(GFunc) pool_function;

static void run_pooled(void *item, void *user) {
    pool_function(received(item), user);
    __tsan_release(user);
}

WRAP(GThreadPool *, g_thread_pool_new,
     (GFunc function, void *user, int count, gboolean exclusive, GError **error)) {
    pool_function = function;
    return __real_g_thread_pool_new(run_pooled, user, count, exclusive, error);
}

WRAP(gboolean, g_thread_pool_push, (GThreadPool * pool, void *item, GError **error)) {
    __tsan_release(item);
    return __real_g_thread_pool_push(pool, item, error);
}

WRAP(void, g_thread_pool_free, (GThreadPool * pool, gboolean immediate, gboolean wait)) {
    void *user = pool->user_data;
    __real_g_thread_pool_free(pool, immediate, wait);
    __tsan_acquire(user);
}
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
