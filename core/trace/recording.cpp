#include "core/trace/recording.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/names.hpp"
#include "core/base/printable.hpp"
#include "core/io/json_text.hpp"
#include "core/trace/stored_model.hpp"
#include "core/trace/version1.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

namespace ti {
namespace {

using nlohmann::json;

constexpr std::array<std::string_view, 12> kStepRoleNames{"line",  "reader",    "transform", "batch",
                                                          "model", "layer",     "arrival",   "output",
                                                          "loss",  "optimizer", "use",       "writer"};
constexpr std::array<std::string_view, 4> kStepContentNames{"image", "table", "prediction", "nothing"};

std::string textAt(const json& object, const char* key) {
    return printable(object.at(key).get<std::string>());
}

/// Empty if the key is missing.
std::vector<std::string> textsAt(const json& object, const char* key) {
    std::vector<std::string> texts;
    for (const json& text : object.value(key, json::array()))
        texts.push_back(printable(text.get<std::string>()));
    return texts;
}

template <class Value>
std::optional<Value> optionalAt(const json& object, const char* key) {
    const json value = object.value(key, json());
    return value.is_null() ? std::nullopt : std::optional(value.get<Value>());
}

std::string sourceLine(std::string_view line) {
    constexpr std::size_t kLongestLine = 400;
    std::string spaced;
    for (const char letter : line.substr(0, kLongestLine))
        spaced += letter == '\t' ? "    " : std::string(1, letter);
    return printable(spaced);
}

Index lineNumberAt(const json& object, const char* key) {
    return std::clamp<Index>(object.at(key), 0, std::numeric_limits<std::int32_t>::max());
}

/// An unknown id is a typing error or comes from a later release. Neither should keep a finished run from being read.
IgnoredIds ignoredIn(const json& object, std::vector<std::string>& notes) {
    IgnoredIds ids;
    for (const std::string& name : object.value("ignore", std::vector<std::string>())) {
        try {
            ids.insert(parseFindingId(name));
        } catch (const InputError& error) {
            notes.push_back(fmt::format("An id to ignore has no effect: {}", error.what()));
        }
    }
    return ids;
}

Site siteIn(const json& site, std::vector<std::string>& notes) {
    Site read{.file = textAt(site, "file"),
              .line = lineNumberAt(site, "line"),
              .function = textAt(site, "function"),
              .excerptLine = lineNumberAt(site, "excerpt_line"),
              .ignored = ignoredIn(site, notes)};
    std::istringstream code(site.at("code").get<std::string>());
    for (std::string line; std::getline(code, line);)
        read.code.push_back(sourceLine(line));
    for (const json& line : site.at("excerpt"))
        read.excerpt.push_back(sourceLine(line.get<std::string>()));
    return read;
}

Index numberBelow(Index end, const json& number, std::string_view what) {
    if (!number.is_number_integer() || number < 0 || number >= end)
        reject("damaged trace: it refers to {} that it does not have", what);
    return number;
}

ActivationFacts activationIn(const json& facts) {
    return {facts.value("finite", true), optionalAt<bool>(facts, "varies")};
}

void readTrainingFacts(const json& step, RecordedStep& read) {
    if (step.contains("layers")) {
        OutputFacts& facts = read.output.emplace(OutputFacts{activationIn(step.at("output"))});
        for (const json& layer : step["layers"])
            facts.layers.push_back({textAt(layer, "name"), textAt(layer, "type"), activationIn(layer.at("input")),
                                    activationIn(layer.at("output")), layer.value("starts_at_zero", false)});
    }
    if (step.contains("target_shape")) {
        read.loss = {step["target_shape"], step.at("target_from_loader"), optionalAt<Index>(step, "ignore_index"),
                     textAt(step, "made_by")};
        static_cast<void>(elementCount(read.loss->targetShape));
    }
    if (step.contains("rate"))
        read.optimizer = {step["rate"], step.at("trainable"), step.at("changed"), step.at("has_gradient"),
                          textsAt(step, "left_out")};
}

void readOutputFacts(const json& step, RecordedStep& read) {
    // Counts come from a file, and sums of them must not overflow.
    const auto count = [](Index number) {
        return std::clamp<Index>(number, -limits::kEntries, std::numeric_limits<std::int32_t>::max());
    };
    for (const json& index : step.value("indices", json::array()))
        read.indices.push_back({index.at("axis_length"), index.at("start")});
    if (step.contains("names"))
        read.lookup = {count(step["names"]), step.at("starts_with_background"), step.at("ids"),
                       optionalAt<Index>(step, "choices"), count(step.at("offset"))};
    if (step.contains("canvas")) {
        read.drawing = {{step["canvas"].at(0), step["canvas"].at(1)}};
        for (const json& box : step.at("boxes"))
            read.drawing->boxes.push_back({box.at(0), box.at(1), box.at(2), box.at(3)});
    }
    if (step.contains("takes_order"))
        read.writer = {parseOrder(textAt(step, "takes_order")), optionalAt<double>(step, "white")};
}

void readFacts(const json& step, RecordedStep& read) {
    read.content = parseName<StepContent>("content", kStepContentNames, textAt(step, "holds"));
    for (const json& call : step.at("calls"))
        read.calls.push_back({textAt(call, "callee"), call.at("arguments")});
    read.operations = step.at("operations").get<decltype(read.operations)>();
    read.isRandom = step.at("random");
    read.isInPlace = step.at("in_place");
    read.isComputed = step.at("computed");
    read.isFromModel = step.at("from_model");
    read.usesTable = step.at("uses_table");
    read.isGivenSize = step.value("given_size", false);
    read.modified = textAt(step, "modified");
    read.files = textsAt(step, "files");
    read.file = {.hasPalette = step.value("file_has_palette", false),
                 .exifOrientation = step.value("exif_orientation", 1)};
    if (step.contains("file_dtype"))
        read.file.dtype = parseDType(textAt(step, "file_dtype"));
    readTrainingFacts(step, read);
    readOutputFacts(step, read);
}

RecordedStep stepIn(const json& step, Index version, Recording& soFar) {
    // Each input may cost a comparison, and a line seldom reads more images than this.
    constexpr std::size_t kMostImages = 4;
    constexpr std::size_t kMostTables = 32;
    RecordedStep read{.name = textAt(step, "name"),
                      .role = parseName<StepRole>("role", kStepRoleNames, textAt(step, "role")),
                      .site = siteIn(step.at("site"), soFar.notes),
                      .variable = textAt(step, "variable"),
                      .inputVariable = textAt(step, "input_variable"),
                      .library = textAt(step, "library"),
                      .shape = step.at("shape"),
                      .dtype = parseDType(textAt(step, "dtype")),
                      .isPillow = step.value("pillow", false)};
    static_cast<void>(elementCount(read.shape));
    if (!step.at("written").is_null())
        read.written = siteIn(step["written"], soFar.notes);
    for (const json& input : step.at("inputs"))
        read.inputs.push_back(numberBelow(std::ssize(soFar.steps), input, "an earlier step"));
    if (version == 1)
        inferFactsOfVersion1(read);
    else
        readFacts(step, read);
    if (read.isImage() || read.isTable())
        std::erase_if(read.inputs, [&](Index input) { return soFar.steps[input].content != read.content; });
    read.inputs.resize(std::min(read.inputs.size(), read.isImage() ? kMostImages : kMostTables));
    if (const std::string order = textAt(step, "order"); !order.empty())
        read.order = parseOrder(order);
    if (!step.at("model").is_null())
        read.model = numberBelow(std::ssize(soFar.models), step["model"], "a model");
    return read;
}

TracedModel tracedModelIn(const json& model) {
    TracedModel read{textAt(model, "name"), model.at("learning"), model.at("training_mode")};
    read.trainingLayers = textsAt(model, "training_layers");
    read.identity = model.value("identity", "");
    read.isPretrained = model.value("pretrained", false);
    if (!model.contains("expects")) {
        read.problem = textAt(model, "problem");
        return read;
    }
    Model expects = parseStoredModel(model["expects"]);
    if (model.value("converts_input", false))
        expects.input.reset();
    read.expects = std::make_shared<const Model>(std::move(expects));
    return read;
}

RecordedSample sampleIn(const json& sample, Index steps) {
    RecordedSample read{.dataset = optionalAt<Index>(sample, "dataset"),
                        .process = sample.at("process"),
                        .workerOf = sample.at("worker_of"),
                        .index = optionalAt<Index>(sample, "index"),
                        .storedItems = sample.at("stored_items"),
                        .labels = sample.at("labels"),
                        .files = textsAt(sample, "files"),
                        .firstDraw = sample.at("first_draw")};
    for (const json& member : sample.at("members"))
        read.members.push_back(numberBelow(steps, member, "a step"));
    return read;
}

RecordedLoader loaderIn(const json& loader, Index steps) {
    RecordedLoader read{.dataset = textAt(loader, "dataset"),
                        .isShuffled = loader.at("is_shuffled"),
                        .step = numberBelow(steps, loader.at("step"), "a step"),
                        .labels = loader.at("labels"),
                        .isComplete = loader.at("is_complete")};
    for (const auto& [attribute, ids] : loader.at("class_maps").items())
        for (const auto& [name, id] : ids.items())
            read.classMaps[printable(attribute)][printable(name)] = id;
    return read;
}

/// Version 1 has a key for each event.
void readEvents(const json& record, Recording& read) {
    const std::vector<std::string> events = textsAt(record, "events");
    const auto has = [&](std::string_view event) { return std::ranges::count(events, event) > 0; };
    read.skipsProcesses = has("skipped-process") || record.value("starts_processes", false);
    read.skipsPasses = has("skipped-pass") || record.value("skips_passes", false);
    read.skipsSteps = has("skipped-step") || record.value("skips_steps", false);
    read.makesOptimizer = has("optimizer");
    read.endsEpoch = has("epoch");
    read.callsBackward = has("backward");
    read.stepsOptimizer = has("step");
    read.skipsOptimizer = has("unread-step");
}

Recording recordingIn(const json& record) {
    // Twice as many as the recorder ever writes.
    constexpr std::size_t kMostEntries = 4000;
    const Index version = record.at("version");
    if (version < 1 || version > Recording::kVersion)
        reject("this trace has version {}, and this release reads up to version {}; open it with a later one", version,
               Recording::kVersion);
    for (const char* key : {"steps", "samples", "loaders"})
        if (record.contains(key) && record[key].size() > kMostEntries)
            reject("a trace of {} {}, over the limit of {}", record[key].size(), key, kMostEntries);
    Recording read{.name = textAt(record, "name")};
    if (const json command = record.value("command", json()); !command.is_null())
        read.launch = {command.at("python"), command.at("directory"), command.at("arguments"),
                       command.value("python_path", ""), command.value("redacted", false)};
    if (const json& ending = record.at("ending"); !ending.is_null())
        read.ending = {textAt(ending, "error"), textAt(ending, "file"), lineNumberAt(ending, "line")};
    for (const json& note : record.at("notes"))
        read.notes.push_back(printable(note.get<std::string>()));
    read.ignored = ignoredIn(record, read.notes);
    readEvents(record, read);
    for (const json& model : record.at("models"))
        read.models.push_back(tracedModelIn(model));
    for (const json& step : record.at("steps"))
        read.steps.push_back(stepIn(step, version, read));
    for (const json& sample : record.value("samples", json::array()))
        read.samples.push_back(sampleIn(sample, std::ssize(read.steps)));
    for (const json& loader : record.value("loaders", json::array()))
        read.loaders.push_back(loaderIn(loader, std::ssize(read.steps)));
    return read;
}

} // namespace

std::string_view nameOf(StepRole role) {
    return kStepRoleNames[static_cast<std::size_t>(role)];
}

Recording Recording::in(const Source& source) {
    if (!source.isTrace())
        reject("this is not a trace; make one with 'python -m tensor_inspector -o TRACE script.py'");
    requireJsonWithinLimits(source.traceRecord());
    try {
        return recordingIn(json::parse(source.traceRecord()));
    } catch (const json::exception& error) {
        const std::string_view cause = error.what();
        reject("damaged trace: {}", printable(cause.substr(cause.find(' ') + 1)));
    }
}

} // namespace ti
