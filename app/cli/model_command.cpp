#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "core/report/json/json.hpp"
#include "core/report/model_text.hpp"

namespace ti::cli {

ModelPtr openModelAt(const std::string& path, const Arguments& arguments) {
    constexpr Index kPercent = 100;
    ProgressBar bar(kPercent);
    return arguments.openModel(pathOf(path), Inspector({.progress = [&](double share) { bar.show(share); }}));
}

int modelCommand(const Arguments& arguments) {
    const ModelPtr model = openModelAt(arguments.paths[0], arguments);
    const Dialect dialect = arguments.chosenDialect().value_or(Dialect::NumPy);
    fmt::print("{}", outputOf({.text = [&] { return modelText(*model, dialect); },
                               .json = [&] { return modelJson(*model, dialect); }},
                              arguments));
    return kAllWell;
}

} // namespace ti::cli
