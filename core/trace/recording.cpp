#include "core/trace/recording.hpp"

#include "core/base/error.hpp"
#include "core/base/names.hpp"
#include "core/base/printable.hpp"
#include "core/io/json_text.hpp"
#include "core/trace/stored_model.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

namespace ti {
namespace {

using nlohmann::json;

constexpr std::array<std::string_view, 7> kStepRoleNames{"line",  "reader", "transform", "batch",
                                                         "model", "layer",  "arrival"};

std::string textAt(const json& object, const char* key) {
    return printable(object.at(key).get<std::string>());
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
        reject("damaged trace: a step refers to {} that it does not have", what);
    return number;
}

RecordedStep stepIn(const json& step, Recording& soFar) {
    // Each input may cost a comparison, and a line seldom reads more images than this.
    constexpr std::size_t kMostInputs = 4;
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
        read.inputs.push_back(numberBelow(std::ssize(soFar.steps), input, "an earlier one"));
    read.inputs.resize(std::min(read.inputs.size(), kMostInputs));
    if (const std::string order = textAt(step, "order"); !order.empty())
        read.order = parseOrder(order);
    if (!step.at("model").is_null())
        read.model = numberBelow(std::ssize(soFar.models), step["model"], "a model");
    return read;
}

TracedModel tracedModelIn(const json& model) {
    TracedModel read{textAt(model, "name"), model.at("learning"), model.at("training_mode")};
    if (model.contains("expects"))
        read.expects = std::make_shared<const Model>(parseStoredModel(model["expects"]));
    else
        read.problem = textAt(model, "problem");
    return read;
}

Recording recordingIn(const json& record) {
    // Five times as many as the recorder ever writes.
    constexpr std::size_t kMostSteps = 1000;
    if (const Index version = record.at("version"); version != Recording::kVersion)
        reject("this trace has version {}, and this release reads version {}; open it with a later one", version,
               Recording::kVersion);
    if (record.at("steps").size() > kMostSteps)
        reject("a trace of {} steps, over the limit of {}", record["steps"].size(), kMostSteps);
    Recording read{.name = textAt(record, "name")};
    if (const json command = record.value("command", json()); !command.is_null())
        read.launch = {command.at("python"), command.at("directory"), command.at("arguments"),
                       command.value("python_path", ""), command.value("redacted", false)};
    if (const json& ending = record.at("ending"); !ending.is_null())
        read.ending = {textAt(ending, "error"), textAt(ending, "file"), lineNumberAt(ending, "line")};
    for (const json& note : record.at("notes"))
        read.notes.push_back(printable(note.get<std::string>()));
    read.ignored = ignoredIn(record, read.notes);
    read.startsProcesses = record.value("starts_processes", false);
    read.skipsPasses = record.value("skips_passes", false);
    read.skipsSteps = record.value("skips_steps", false);
    for (const json& model : record.at("models"))
        read.models.push_back(tracedModelIn(model));
    for (const json& step : record["steps"])
        read.steps.push_back(stepIn(step, read));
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
