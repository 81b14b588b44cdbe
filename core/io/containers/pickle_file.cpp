#include "core/base/limits.hpp"
#include "core/io/containers/pickle_tensors.hpp"
#include "core/io/readers.hpp"

namespace ti {
namespace {

bool startsWithProtocol(const Bytes& bytes) {
    constexpr int kOldestProtocol = 2;
    constexpr int kNewestProtocol = 5;
    return bytes.size() > 2 && bytes.text().starts_with('\x80') && bytes.octets()[1] >= kOldestProtocol &&
           bytes.octets()[1] <= kNewestProtocol;
}

/// Whether the start of the file contains `word`. A pickle names a module before any data from that module.
bool mentions(const Bytes& bytes, std::string_view word) {
    constexpr std::size_t kSearchedBytes = 4096;
    return bytes.text().substr(0, kSearchedBytes).find(word) != std::string_view::npos;
}

/// Protocols 4 and 5 open with a frame, whose length has eight bytes and is far below 4 GiB.
bool startsWithFrame(const Bytes& bytes) {
    using namespace std::string_view_literals;
    constexpr Index kEndOfLength = 11;
    return bytes.size() > kEndOfLength && bytes.text()[2] == '\x95' && bytes.text().substr(7, 4) == "\0\0\0\0"sv;
}

} // namespace

bool looksLikeJoblib(const Bytes& bytes) {
    return startsWithProtocol(bytes) && mentions(bytes, "joblib.numpy_pickle");
}

bool looksLikePickle(const Bytes& bytes) {
    if (!startsWithProtocol(bytes) || looksLikeJoblib(bytes))
        return false;
    if (startsWithFrame(bytes) || mentions(bytes, "numpy") || mentions(bytes, "torch"))
        return true;
    // One in 16,000 raw float dumps starts with the same two bytes. So any other file must parse, and must be followed
    // by nothing or by another pickle.
    try {
        ByteReader reader(bytes);
        const Pickle pickle(reader);
        return reader.remaining() == 0 || startsWithProtocol(bytes.from(reader.position()));
    } catch (const InputError&) {
        return false;
    }
}

Entries listPickle(const Bytes& bytes, const FormatHints& hints) {
    ByteReader reader(bytes);
    Entries entries;
    const Pickle first(reader);
    // If pickle.dump was called several times on one file handle, the pickles are numbered.
    const bool several = reader.remaining() > 0 && reader.rest().starts_with('\x80');
    Index visits = listPickledTensors(first, {}, several ? "0" : "", entries, hints.metadata);
    for (Index number = 1; several && reader.remaining() > 0; ++number) {
        hints.control.throwIfCancelled();
        if (visits > 2 * limits::kPickleValues)
            reject("pickles with more than the limit of {} values", limits::kPickleValues);
        try {
            visits += listPickledTensors(Pickle(reader), {}, std::to_string(number), entries, hints.metadata);
        } catch (const InputError& error) {
            append(entries, Entry::unreadable(std::to_string(number), error.what()));
            break;
        }
    }
    return entries;
}

} // namespace ti
