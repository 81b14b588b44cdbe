#include "core/contract/check.hpp"
#include "core/contract/learn.hpp"
#include "tests/support/scratch.hpp"

using namespace ti;
using namespace ti::test;

class ContractTest : public QObject {
    Q_OBJECT
    Scratch m_scratch;

    [[nodiscard]] QString failuresOf(const QString& file, const Contract& contract) const {
        QStringList failures;
        for (const RuleResult& rule : check(m_scratch.open(file), contract).rules)
            if (rule.outcome == Outcome::Fail)
                failures << (rule.tensor + " " + rule.key).c_str();
        return failures.join(", ");
    }

private slots:
    void eachBrokenRuleIsReportedOnce_data() {
        QTest::addColumn<QString>("change");
        for (const auto& [failure, change] : std::map<const char*, const char*>{
                 {"", "d = {k: v[:1] for k, v in d.items()}; d['labels'][0] = -100"},
                 {"images shape", "d = {k: np.concatenate([v, v]) for k, v in d.items()}"},
                 {"images axes", "d['images'] = np.moveaxis(x, 1, -1).reshape(x.shape)"},
                 {"images dtype", "d['images'] = x.astype(float)"},
                 {"images finite", "x[0, 0, 0, -1] = np.nan"},
                 {"images recipe", "x[1] = chw(unit(photo(1)))"},
                 {"images order", "x[1:] = chw(imagenet(np.stack([photo(n)[..., ::-1] for n in (1, 2, 3)]))); x[0, "
                                  "..., :99] = x[1, ..., :99]"},
                 {"labels classes", "d['labels'][3] = 10"},
                 {"labels axes", "d['labels'] = d['labels'][1:]"},
                 {"labels missing", "del d['labels']"},
                 {"mask masks", "m[:] = True"}})
            QTest::newRow(failure) << change;
    }

    void eachBrokenRuleIsReportedOnce() {
        QFETCH(QString, change);
        m_scratch.python("x = batch(); m = np.ones((4, 96, 128), bool); x[0, ..., 99:] = m[0, :, 99:] = 0\nd = "
                         "dict(images=x, labels=np.arange(4), mask=m)\n" +
                         change + "\nnp.savez('b.npz', **d)");
        QCOMPARE(failuresOf("b.npz", loadContract(TI_ROOT "/tests/data/contract_v1.json")), QTest::currentDataTag());
    }

    void masksKeepPaddedTokensOutOfTheIds() {
        const Contract contract =
            parseContract(R"({"version": 1, "tensors": {"ids": {"classes": 50}, "mask": {"masks": "ids"}}})");
        m_scratch.python("np.savez('t.npz', ids=[[7, 8, -1], [9, -1, -1]], mask=[[1, 1, 0], [1, 0, 0]]); "
                         "np.savez('u.npz', ids=[[7, 8, -1]], mask=[[0, 0, 1]])");
        QCOMPARE(failuresOf("t.npz", contract), "");
        QCOMPARE(failuresOf("u.npz", contract), "mask masks");
    }

    void aLearntContractPassesOtherPicturesAndMeetsTheSchema() {
        m_scratch.python("np.save('good.npy', batch(3)); np.save('other.npy', chw(imagenet(photo(4) // 3))[None]); "
                         "np.save('bad.npy', chw(unit(photo()))[None])");
        ContractLearner learner;
        learner.add(m_scratch.open("good.npy"));
        const std::string json = contractJson(learner.contract());
        QCOMPARE(failuresOf("other.npy", parseContract(json)), "");
        QCOMPARE(failuresOf("bad.npy", parseContract(json)), "input recipe");
        m_scratch.write("learnt.json", json.c_str());
        QCOMPARE(
            m_scratch.python("import json, jsonschema\nv = jsonschema.Draft202012Validator(json.load(open('" TI_ROOT
                             "/resources/contract.schema.json')))\n"
                             "print([v.is_valid(json.load(open(p))) for p in ('learnt.json', '" TI_ROOT
                             "/tests/data/contract_v1.json')])"),
            "[True, True]");
    }

    void configsAreImportedWithTheirClassDefaults() {
        const Contract contract =
            importModelConfig(R"({"image_processor_type": "CLIPImageProcessor", "crop_size": 336, "resample": 3})");
        QCOMPARE(contract.tensors[0].shapeText(), "(*, 3, 336, 336)");
        QCOMPARE(contract.tensors[0].recipe->name, "clip");
        QCOMPARE(contract.notes.at(0), "Keys not applied: resample.");
    }

    void otherEncodingsReadTheSameAndTyposAreNamed() {
        m_scratch.python("t = open('" TI_ROOT
                         "/tests/data/contract_v1.json').read().replace('imagenet', 'ImageNet').replace('rgb', 'RGB')\n"
                         "for e in ('utf-16', 'utf-16-be', 'utf-8-sig'): open(e + '.json', 'w', encoding=e, "
                         "newline='\\r\\n').write(t)");
        for (const char* name : {"utf-16.json", "utf-16-be.json", "utf-8-sig.json"})
            QCOMPARE(contractJson(loadContract((m_scratch / name).toStdString())),
                     contractJson(loadContract(TI_ROOT "/tests/data/contract_v1.json")));
        for (const auto& [json, word] : std::map<std::string, QString>{
                 {R"({"version": 1, "tensors": {"x": {"dtpye": 1}}})", "did you mean 'dtype'"},
                 {R"({"version": 1, "tensors": {"x": {"classes": "9"}}})", "tensors.x.classes"},
                 {R"({"version": 7, "new": 1})", "version 7"},
                 {"{\n\n,}", "line 3"}})
            QVERIFY2(rejectionOf([text = json] { return parseContract(text); }).contains(word), json.c_str());
    }
};

QTEST_GUILESS_MAIN(ContractTest)
#include "contract_test.moc"
