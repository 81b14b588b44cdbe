#pragma once

#include "core/inspector/inspector.hpp"

#include <cstdio>

namespace ti::cli {

/// The command line as typed, or the same words from a Python call. The functions turn it into the core's options, and
/// reject what is misspelt.
struct Arguments {
    using Word = std::optional<std::string>;

    std::vector<std::string> paths;
    Word key, keyB, dtype, shape, layout, layoutA, order, mean, deviation, target, dialect, html, contract, preset;
    Word kind, axes, boxFormat, names, range;
    std::shared_ptr<const Contract> givenContract; ///< Used unless `contract` names a file.
    std::shared_ptr<const ClassNames> classNames;  ///< Used unless `names` names a file.
    ModelPtr model;                                ///< Set once `modelPath` has been opened.
    Word modelPath;
    Word inputPath;     ///< What two models are run on.
    std::string python; ///< The caller's own, which may have a runtime for models.
    std::vector<std::string> photos;
    std::vector<Index> bands;
    std::vector<std::string> expectations;
    std::vector<std::string> ignored;
    std::string output;
    std::string mode = "corrected";
    std::string colourMap = "grey";
    Index offset = 0;
    Index rowStride = 0;
    Index planeHeight = 0;
    Index index = 0;
    std::optional<Index> channel;
    Tolerance tolerance;
    bool bigEndian = false;
    bool fullRange = false;
    bool otherMemoryOrder = false;
    bool overlay = false;
    bool json = false;
    bool withText = false;

    [[nodiscard]] OpenOptions openOptions() const;
    [[nodiscard]] InspectOptions inspectOptions() const;
    [[nodiscard]] CompareOptions compareOptions() const;
    /// The model is tried on `photos` too.
    [[nodiscard]] ModelPtr openModel(const Path& path, const Inspector& inspector) const;
    /// Null if none was given.
    [[nodiscard]] std::shared_ptr<const Contract> openContract() const;
    /// Inspects the entry that the key names, or else the whole sample.
    [[nodiscard]] InspectedSample inspect(const Inspector& inspector, const SourcePtr& source) const;
    /// Rejects a model, a contract or an expectation, since a trace is checked against the model that it fed.
    [[nodiscard]] Traced judgeTrace(const Inspector& inspector, const SourcePtr& source) const;
    [[nodiscard]] IgnoredIds ignoredIds() const;
    [[nodiscard]] std::optional<Dialect> chosenDialect() const;
    /// Where to print: stdout, unless a file is being written to it.
    [[nodiscard]] std::FILE* printed() const;
    /// Every file that is read, which no output may replace.
    [[nodiscard]] std::vector<Path> inputs() const;
};

} // namespace ti::cli
