#include "ui/shell/handlers/handlers.hpp"

#include "core/meaning/kinds/kind_guess.hpp"
#include "ui/dialogs/dump_dialog.hpp"
#include "ui/dialogs/file_prompts.hpp"
#include "ui/state/opening.hpp"

namespace ti::ui {

void connectReadingCommands(Context context, QWidget* window) {
    Workspace& workspace = context.workspace;
    const auto choose = [&](Command command, void (*change)(Choices&, const Inspection&)) {
        context.commands.on(command, window, [&workspace, change] {
            Document& document = *workspace.navigation.current();
            document.changeChoices([&](Choices& choices) { change(choices, *document.inspection()); });
        });
    };
    choose(Command::NextLayout, [](Choices& choices, const Inspection& shown) {
        if (const std::vector<Axes> others = axesChoicesOf(shown); !others.empty()) {
            const auto current = std::ranges::find(others, choices.axes.value_or(shown.axes()));
            choices.axes = others[current == others.end() ? 0 : (current - others.begin() + 1) % std::ssize(others)];
            return;
        }
        choices.axes.reset();
        const std::vector<Layout> layouts = layoutsOfRank(shown.asStored().tensor.rank());
        choices.layout =
            choices.layout.value_or(shown.asStored().layout()) == layouts.front() ? layouts.back() : layouts.front();
    });
    choose(Command::OtherMemoryOrder,
           [](Choices& choices, const Inspection&) { choices.otherMemoryOrder = !choices.otherMemoryOrder; });
    choose(Command::SwapChannels, [](Choices& choices, const Inspection& shown) {
        const bool bgr =
            choices.order == ChannelOrder::Unknown ? shown.meaning.readsAsBgr() : choices.order == ChannelOrder::Bgr;
        choices.order = bgr ? ChannelOrder::Rgb : ChannelOrder::Bgr;
    });
    choose(Command::ResetReading, [](Choices& choices, const Inspection&) {
        choices = {.recipe = choices.recipe, .classNames = choices.classNames};
    });
    context.commands.on(Command::AdjustDump, window,
                        [&workspace, window] { (new DumpDialog(*workspace.navigation.current(), window))->show(); });
    context.commands.on(Command::OpenClassNames, window, [&workspace, window] {
        askForFiles(window, QObject::tr("Open class names"),
                    QObject::tr("A name a line, or a config (*.txt *.names *.json *.yaml *.yml)"),
                    [&workspace](const QStringList& paths) { openPaths(workspace, paths); });
    });
    context.follow(window, [context] {
        const Document* document = context.workspace.navigation.current();
        context.commands[Command::OtherMemoryOrder]->setChecked(document != nullptr &&
                                                                document->request().options.choices.otherMemoryOrder);
    });
}

} // namespace ti::ui
