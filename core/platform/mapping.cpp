#include "core/platform/mapping.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace ti {
namespace {

/// A signal handler may take no lock, so the open mappings are listed in a fixed table of atomics.
struct MappedRange {
    std::atomic<bool> taken;
    std::atomic<char*> begin;
    std::atomic<Index> size;
    std::atomic<bool> lostPages;
};

/// Half the usual limit on open files, since each mapping holds one. Further files are read instead.
std::array<MappedRange, 512> mappedRanges;
struct sigaction previousHandler;
Index pageSize = 0;
std::atomic<bool> isMappingEnabled = false;

void onBusError(int signal, siginfo_t* info, void* /*context*/) {
    if (info->si_code <= 0) { // Sent with kill rather than by a fault, so it has to be raised again.
        sigaction(signal, &previousHandler, nullptr);
        raise(signal);
        return;
    }
    const char* address = static_cast<char*>(info->si_addr);
    for (MappedRange& slot : mappedRanges) {
        char* begin = slot.begin;
        const Index size = slot.size;
        // Another thread may give the slot to a new mapping between the two reads.
        if (begin == nullptr || begin != slot.begin)
            continue;
        if (address < begin || address >= begin + size)
            continue;
        slot.lostPages = true;
        // Pages of zeros replace the rest of the mapping, so that the read succeeds when it is retried.
        const Index offset = (address - begin) / pageSize * pageSize;
        if (mmap(begin + offset, size - offset, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) !=
            MAP_FAILED)
            return;
    }
    // The fault is in no mapping of ours. It happens again on return, and then reaches the previous handler.
    sigaction(signal, &previousHandler, nullptr);
}

void installBusErrorHandler() {
    pageSize = sysconf(_SC_PAGESIZE);
    struct sigaction action {};
    action.sa_sigaction = onBusError;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGBUS, &action, &previousHandler);
    isMappingEnabled = true;
}

Index writtenNanoseconds(const struct stat& status) {
    return Index{status.st_mtim.tv_sec} * 1'000'000'000 + status.st_mtim.tv_nsec;
}

} // namespace

void Mapping::enable() {
    static std::once_flag installed;
    std::call_once(installed, installBusErrorHandler);
}

std::shared_ptr<const Mapping> Mapping::of(const Path& path) {
    if (!isMappingEnabled)
        return nullptr;

    auto mapping = std::make_shared<Mapping>();
    for (int slot = 0; slot < std::ssize(mappedRanges) && mapping->m_slot < 0; ++slot)
        if (!mappedRanges[slot].taken.exchange(true))
            mapping->m_slot = slot;
    mapping->m_file = Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (mapping->m_slot < 0 || !mapping->m_file.isOpen() || fstat(mapping->m_file.number(), &status) != 0)
        return nullptr;
    void* address = mmap(nullptr, status.st_size, PROT_READ, MAP_SHARED, mapping->m_file.number(), 0);
    if (address == MAP_FAILED)
        return nullptr;
    mapping->m_address = address;
    mapping->m_size = status.st_size;
    mapping->m_writtenNanoseconds = writtenNanoseconds(status);
    MappedRange& slot = mappedRanges[mapping->m_slot];
    slot.lostPages = false;
    slot.size = status.st_size;
    slot.begin = static_cast<char*>(address);
    return mapping;
}

Mapping::~Mapping() {
    if (m_slot >= 0) {
        mappedRanges[m_slot].begin = nullptr;
        mappedRanges[m_slot].taken = false;
    }
    if (m_address != nullptr)
        munmap(m_address, m_size);
}

bool Mapping::disturbed() const {
    struct stat status {};
    if (mappedRanges[m_slot].lostPages || fstat(m_file.number(), &status) != 0)
        return true;
    return status.st_size != m_size || writtenNanoseconds(status) != m_writtenNanoseconds;
}

} // namespace ti
