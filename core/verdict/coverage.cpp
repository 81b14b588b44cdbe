#include "core/verdict/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace ti {

std::string_view nameOf(Check check) {
    constexpr std::array kNames{
#define TI_RULE(name, key, ...) key,
#include "core/verdict/rules.def"
#undef TI_RULE
        "missing", "values", "model", "structure", "entries", "alignment",
        "items",   "passes", "steps", "processes", "targets", "outputs"};
    return kNames[static_cast<std::size_t>(check)];
}

std::string descriptionOf(Check check) {
    switch (check) {
    case Check::Model: return "what your model expects";
    case Check::Order: return "the channel order";
    case Check::Recipe: return "the recipe";
    case Check::Structure: return "the order in memory";
    case Check::OtherEntries: return "the other entries";
    case Check::Alignment: return "whether the masks fit";
    case Check::Items: return "the rest of each batch";
    case Check::Passes: return "later passes";
    case Check::Steps: return "some steps";
    case Check::Processes: return "other processes";
    case Check::Targets: return "the targets";
    case Check::Outputs: return "the model's outputs";
    default: return fmt::format("the {} rule", nameOf(check));
    }
}

void Coverage::pass(Check check, EvidenceSource source) {
    records.push_back({check, CheckStatus::Passed, source});
}

void Coverage::skip(Check check, std::string reason) {
    records.push_back({.check = check, .status = CheckStatus::Skipped, .reason = std::move(reason)});
}

bool Coverage::hasPassed(Check check, EvidenceSource source) const {
    return std::ranges::any_of(records, [&](const CheckRecord& record) {
        return record.check == check && record.status == CheckStatus::Passed && record.source == source;
    });
}

std::vector<CheckRecord> Coverage::unchecked() const {
    std::vector<CheckRecord> skipped;
    for (const CheckRecord& record : records) {
        std::erase_if(skipped, [&](const CheckRecord& earlier) { return earlier.check == record.check; });
        if (record.status == CheckStatus::Skipped)
            skipped.push_back(record);
    }
    return skipped;
}

bool Coverage::isUnchecked(Check check) const {
    return std::ranges::count(unchecked(), check, &CheckRecord::check) > 0;
}

} // namespace ti
