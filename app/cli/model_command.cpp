#include "app/cli/commands.hpp"
#include "core/report/json.hpp"
#include "core/report/model_text.hpp"

namespace ti::cli {

int modelCommand(const Arguments& arguments) {
    const ModelPtr model = arguments.openModel(pathOf(arguments.paths[0]), Inspector());
    const Dialect dialect = arguments.chosenDialect().value_or(Dialect::NumPy);
    fmt::print("{}", arguments.outputOf([&] { return modelJson(*model, dialect); },
                                        [&] { return modelText(*model, dialect); }));
    return kAllWell;
}

} // namespace ti::cli
