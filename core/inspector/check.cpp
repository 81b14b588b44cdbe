#include "core/rules/check.hpp"

#include "core/base/error.hpp"
#include "core/inspector/inspector.hpp"
#include "core/platform/parallel.hpp"
#include "core/rules/learn/learner.hpp"

namespace ti {

CheckResult Inspector::check(const Sample& sample, const Contract& contract, ChannelOrder stated) const {
    try {
        return read({sample.sharedSource()}, [&] { return ti::check(sample, contract, stated, m_control); });
    } catch (const InputError& error) {
        return {sample.source().name(), error.what()};
    } catch (const std::bad_alloc&) {
        return {sample.source().name(), sample.source().name() + ": not enough memory"};
    }
}

CheckTotals Inspector::checkFiles(const FileList& files, const Contract& contract, const OpenOptions& options,
                                  const std::optional<std::string>& key,
                                  const std::function<void(const CheckResult&)>& take) const {
    // Files are checked this many at a time, which bounds the results that wait for their turn.
    constexpr Index kChunkSize = 128;
    const Inspector quiet(m_control.silent());
    const auto checkFile = [&](const std::string& path) -> CheckResult {
        try {
            CheckResult result = quiet.check(Sample(quiet.open(pathOf(path), options), key), contract);
            result.masks.clear(); // They would keep the file in memory.
            result.file = path;
            return result;
        } catch (const InputError& error) {
            return {path, error.what()};
        }
    };
    CheckTotals totals;
    totals.skipped = files.skipped;
    const Index count = std::ssize(files.paths);
    for (Index first = 0; first < count; first += kChunkSize) {
        std::vector<CheckResult> results(std::min(kChunkSize, count - first));
        const auto share = [&](Index done) { return static_cast<double>(done) / static_cast<double>(count); };
        parallelFor(std::ssize(results), m_control.stage(share(first), share(first + std::ssize(results))),
                    [&](Index number) { results[number] = checkFile(files.paths[first + number]); });
        for (const CheckResult& result : results) {
            totals.add(result);
            take(result);
        }
    }
    return totals;
}

Contract Inspector::learn(Index count, const std::function<std::pair<SamplePtr, Choices>(Index)>& example) const {
    ContractLearner learner;
    const auto forEachExample = [&](const Control& control, const auto& use) {
        for (Index number = 0; number < count; ++number) {
            control.checkpoint(number, count);
            const std::pair<SamplePtr, Choices> good = example(number);
            guard({good.first->sharedSource()}, [&] { use(*good.first, good.second); });
        }
    };
    const Control quiet = m_control.silent();
    forEachExample(m_control.stage(0, 0.5),
                   [&](const Sample& sample, const Choices& choices) { learner.add(sample, choices, quiet); });
    Contract contract = learner.draft();
    // Repeats until no rule changes, which adds a note, since a changed rule can affect the earlier examples.
    for (std::optional<std::vector<std::string>> notes; notes != contract.notes;) {
        notes = contract.notes;
        forEachExample(m_control.stage(0.5, 1), [&](const Sample& sample, const Choices& choices) {
            learner.makePass(contract, sample, choices, quiet);
        });
    }
    return contract;
}

} // namespace ti
