#include "core/model/evidence/trials.hpp"

#include "core/platform/cache_folder.hpp"

#include <nlohmann/json.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace ti {

// NOLINTBEGIN(misc-use-internal-linkage): the JSON library looks for these beside their types.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ScaleSensitivity, beyondSymmetric, centringUnit, responseToSmall, isAnyScale,
                                   fromInside, photos)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AnswerStrength, scores, head, usualOfHead)
// NOLINTEND(misc-use-internal-linkage)

namespace {

/// Raise this when a measurement changes its meaning, so that older results are not used.
constexpr int kMethodVersion = 1;

std::string hashOf(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

} // namespace

Trials::Trials(Runner& runner, std::vector<ImageView> photos, ChannelOrder order)
    : m_runner(runner), m_photos(std::move(photos)), m_order(order) {
    if (runner.files().empty())
        return;
    std::string parts = fmt::format("{} {}", kMethodVersion, nameOf(order));
    for (const Path& path : runner.files()) {
        const InputFile file = InputFile::open(path);
        parts += hashOf(file.bytes().text());
        file.requireUndisturbed();
    }
    for (const ImageView& photo : m_photos)
        parts += hashOf(tensorOf(photo).contiguous().bytes.text());
    m_key = hashOf(parts);
}

template <class Measurement>
std::optional<Measurement> Trials::measured(std::string_view name, const Control& control) const {
    if (m_key.empty())
        return Measurement::of(m_runner, m_photos, m_order, control);
    const std::string file = fmt::format("{}-{}.json", m_key, name);
    try {
        const auto stored = nlohmann::json::parse(readFromCache(file));
        return stored.is_null() ? std::nullopt : std::optional(stored.get<Measurement>());
    } catch (const nlohmann::json::exception&) { // It is missing or damaged.
        std::optional<Measurement> measurement = Measurement::of(m_runner, m_photos, m_order, control);
        writeToCache(file, (measurement ? nlohmann::json(*measurement) : nlohmann::json()).dump());
        return measurement;
    }
}

std::optional<ScaleSensitivity> Trials::sensitivity(const Control& control) const {
    return measured<ScaleSensitivity>("sensitivity", control);
}

std::optional<AnswerStrength> Trials::answers(const Control& control) const {
    return measured<AnswerStrength>("answers", control);
}

} // namespace ti
