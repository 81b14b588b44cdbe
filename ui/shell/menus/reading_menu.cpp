#include "ui/shell/menus/menus.hpp"

#include "ui/dialogs/dump_dialog.hpp"

namespace ti::ui {

void connectReadingMenu(Context context, QWidget* window) {
    Workspace& workspace = context.workspace;
    const auto choose = [&](Command command, void (*change)(Choices&, const Inspection&)) {
        context.commands.on(command, window, [&workspace, change] {
            Document& document = *workspace.current();
            document.changeChoices([&](Choices& choices) { change(choices, *document.inspection()); });
        });
    };
    choose(Command::NextLayout, [](Choices& choices, const Inspection& shown) {
        const std::vector<Layout> layouts = layoutsOfRank(shown.tensor.rank());
        choices.layout = choices.layout.value_or(shown.layout()) == layouts.front() ? layouts.back() : layouts.front();
    });
    choose(Command::OtherOrder,
           [](Choices& choices, const Inspection&) { choices.otherMemoryOrder = !choices.otherMemoryOrder; });
    choose(Command::SwapChannels, [](Choices& choices, const Inspection& shown) {
        const bool bgr =
            choices.order == ChannelOrder::Unknown ? shown.meaning.readsAsBgr() : choices.order == ChannelOrder::Bgr;
        choices.order = bgr ? ChannelOrder::Rgb : ChannelOrder::Bgr;
    });
    choose(Command::ResetReading, [](Choices& choices, const Inspection&) { choices = {.recipe = choices.recipe}; });
    context.commands.on(Command::AdjustDump, window,
                        [&workspace, window] { (new DumpDialog(*workspace.current(), window))->show(); });
    context.follow(window, [context] {
        const Document* document = context.workspace.current();
        context.commands[Command::OtherOrder]->setChecked(document != nullptr &&
                                                          document->request().options.choices.otherMemoryOrder);
    });
}

} // namespace ti::ui
