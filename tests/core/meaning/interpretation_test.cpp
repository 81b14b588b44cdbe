#include "core/diagnose/inspect.hpp"
#include "core/meaning/arrange.hpp"
#include "core/meaning/sample/sample.hpp"
#include "tests/support/tensors.hpp"

#include <QTest>

using namespace ti;
using namespace ti::test;

class InterpretationTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    Sample sampleOf(const char* fixture) {
        return Sample(
            std::make_shared<const Source>(Source::open((m_fixtures / m_fixtures.text(fixture)).toStdString())));
    }

    static Interpretation meaningOf(const Sample& sample, const Entry& entry, const Choices& choices = {}) {
        return inspect(sample.member(entry, choices)).meaning;
    }

private slots:
    void namesGiveAxesTheirRoles() {
        const Axes clip = Axes::named({"batch", "channels", "time", "crop_height", "crop_width"});
        QCOMPARE(clip.find(AxisRole::Time), 2);
        QCOMPARE(clip.channelFromEnd(), -4);
        QCOMPARE(clip.layout(), Layout::None);
        QCOMPARE(indexOf({.item = 6, .channel = 1, .row = 3, .column = 4}, {2, 3, 4, 5, 6}, clip),
                 Shape({1, 1, 2, 3, 4}));
        QCOMPARE(Axes::named({"depth", "height", "width"}).find(AxisRole::Depth), 0);
        QCOMPARE(Axes::named({"n", "height", "width", "channel"}).layout(), Layout::NHWC);
        QCOMPARE(Axes::named({"channel", "width", "height"}).layout(), Layout::None);
        QVERIFY(!Axes::named({"batch", "token"}).hasImages());
    }

    void eachFrameOfADeclaredClipIsAnItem() {
        const Tensor clip = loadTensor(m_fixtures, m_fixtures.call("clip_with_time_after_channels"));
        const InterpretedTensor frames = arrangedBy(Axes::named({"batch", "channel", "time", "height", "width"}), clip);
        QCOMPARE(frames.layout(), Layout::NCHW);
        QCOMPARE(frames.meaning.axes.basis, Basis::Declared);
        QVERIFY(valuesOf(frames.tensor) == valuesOf(loadTensor(m_fixtures, m_fixtures.call("frames_of_the_clip"))));
    }

    void eachMemberOfASampleHasItsKind() {
        const Sample sample = sampleOf("sample");
        QCOMPARE(sample.main().name, "images");
        for (const auto& [name, kind] : std::map<std::string, Kind>{
                 {"images", Kind::Photo}, {"ids", Kind::Labels}, {"features", Kind::Features}, {"labels", Kind::Other}})
            QVERIFY2(meaningOf(sample, *sample.source().find(name)).is(kind), name.c_str());
    }

    void choicesConcernTheMainMemberAlone() {
        const Sample sample = sampleOf("sample");
        const Choices choices{
            .layout = Layout::NCHW, .order = ChannelOrder::Bgr, .recipe = recipeNamed("imagenet").scaling};
        const Interpretation chosen = meaningOf(sample, sample.main(), choices);
        const Interpretation inferred = meaningOf(sample, sample.main());
        QVERIFY(chosen.readsAsBgr() && !inferred.readsAsBgr());
        QCOMPARE(std::tuple(chosen.axes.basis, chosen.values.basis, chosen.order.basis),
                 std::tuple(Basis::Chosen, Basis::Chosen, Basis::Chosen));
        QCOMPARE(std::tuple(inferred.axes.basis, inferred.values.basis, inferred.order.basis),
                 std::tuple(Basis::Inferred, Basis::Inferred, Basis::Inferred));
        QCOMPARE(meaningOf(sample, *sample.source().find("ids"), choices).axes.basis, Basis::Inferred);
    }

    void anImageFileDeclaresWhatItHolds() {
        const Sample colour = sampleOf("image");
        const Interpretation meaning = meaningOf(colour, colour.main());
        QCOMPARE(std::tuple(meaning.axes.basis, meaning.kind.basis, meaning.order.basis),
                 std::tuple(Basis::Declared, Basis::Declared, Basis::Declared));
        const Sample deep = sampleOf("deep_image");
        const ValueDomain values = meaningOf(deep, deep.main()).values;
        QCOMPARE(values.white, 65535);
        QCOMPARE(values.basis, Basis::Declared);
    }
};

QTEST_GUILESS_MAIN(InterpretationTest)
#include "interpretation_test.moc"
