// An application's own wrappers, written as for OpenSceneGraph, and the classes that they use.
#include "LegacyFiles.h"

#include <osg/io_utils>
#include <osgDB/ParameterOutput>

namespace dotosgTest
{

namespace
{

struct Beacon : osg::Group
{
    Beacon() = default;
    Beacon(const Beacon& other, const osg::CopyOp& copyop) : Group(other, copyop) {}
    META_Node(harbour, Beacon)

    std::string callSign;
    osg::Vec3d place;
    bool lit = false;
    std::vector<int> flashes;
    osg::ref_ptr<osg::StateSet> night;
};

bool readBeacon(osg::Object& object, osgDB::Input& fr)
{
    auto& beacon = static_cast<Beacon&>(object);
    bool advanced = fr.readSequence("place", beacon.place) || fr.read("lit", beacon.lit);
    if (fr.matchSequence("callSign %s"))
    {
        beacon.callSign = fr[1].getStr();
        fr += 2;
        advanced = true;
    }
    if (fr.matchSequence("flashes %i {"))
    {
        const int entry = fr[0].getNoNestedBrackets();
        for (fr += 3; !fr.eof() && fr[0].getNoNestedBrackets() > entry; ++fr)
            if (int flash = 0; fr[0].getInt(flash)) beacon.flashes.push_back(flash);
        ++fr;
        advanced = true;
    }
    if (fr.read("night")) beacon.night = fr.readObjectOfType<osg::StateSet>();
    if (fr.read("sunk")) fr.fail("the beacon has sunk");
    return advanced;
}

bool writeBeacon(const osg::Object& object, osgDB::Output& fw)
{
    const auto& beacon = static_cast<const Beacon&>(object);
    fw.indent() << "callSign " << fw.wrapString(beacon.callSign) << std::endl;
    fw.indent() << "place " << beacon.place << " lit " << (beacon.lit ? "TRUE" : "FALSE") << std::endl;
    fw.indent() << "flashes " << beacon.flashes.size() << std::endl;
    osgDB::writeArray(fw, beacon.flashes.begin(), beacon.flashes.end(), 2);
    if (!beacon.night) return true;
    fw.indent() << "night" << std::endl;
    return fw.writeObject(*beacon.night);
}

} // namespace

REGISTER_DOTOSGWRAPPER(Beacon)(new Beacon, "Beacon", "Object Node Beacon Group", &readBeacon, &writeBeacon);

TEST(LegacyWrappers, AnApplicationsClassComesBackWithItsBases)
{
    const osg::ref_ptr<Beacon> beacon = new Beacon;
    beacon->setName("north");
    beacon->callSign = "N \"1\"";
    beacon->place = {4510023.125, 0.1, -1};
    beacon->lit = true;
    beacon->flashes = {1, 2, 30};
    beacon->night = beacon->getOrCreateStateSet();
    beacon->addChild(triangle());

    const test::CapturedMessages messages;
    EXPECT_TRUE(print(*beacon).starts_with("harbour::Beacon {"));
    EXPECT_TRUE(has(print(*beacon), "  {\n    1 2\n    30\n  }\n"));
    const auto back = reread(beacon);
    EXPECT_EQ(std::tie(back->callSign, back->place, back->lit, back->flashes),
              std::tie(beacon->callSign, beacon->place, beacon->lit, beacon->flashes));
    EXPECT_EQ(back->getName(), "north");
    EXPECT_EQ(back->getNumChildren(), 1u);
    EXPECT_TRUE(back->night && back->night == back->getStateSet());
    EXPECT_EQ(messages.text(), "");
}

TEST(LegacyWrappers, ErrorsPassThroughAnApplicationsWrapper)
{
    EXPECT_TRUE(has(errorIn("Beacon { flashes 2 { 1"), "ends early"));
    EXPECT_TRUE(has(errorIn("Beacon { night StateSet { Point { size 1,5 } } }"), "'1,5'"));
    EXPECT_EQ(errorIn("Group {\nBeacon { sunk } }"), "line 2: the beacon has sunk (in harbour::Beacon)");
}

TEST(LegacyWrappers, AWrapperThatClaimsProgressAndMakesNoneDoesNotHang)
{
    const auto claim = [](osg::Object&, osgDB::Input&) { return true; };
    const test::CapturedMessages messages;
    {
        const osgDB::RegisterDotOsgWrapperProxy proxy(new Beacon, "Buoy", "Buoy", claim, nullptr,
                                                      osgDB::DotOsgWrapper::READ_ONLY);
        EXPECT_TRUE(parse("Buoy { adrift }").validObject());
    }
    EXPECT_FALSE(parse("Buoy { }").validObject());
}

TEST(LegacyWrappers, InputAndOutputServeAnApplicationsOwnFiles)
{
    const test::TemporaryFolder folder;
    {
        osgDB::Output output(folder.file("own.cfg").c_str());
        output << "scale " << 2.5 << '\n';
        EXPECT_TRUE(output.writeObject(*triangle()));
        output.setPathNameHint(output.RELATIVE_PATH);
        EXPECT_EQ(output.getFileNameForOutput(folder.file("maps/a.png")), "maps/a.png");
        output.setPathNameHint(output.FILENAME_ONLY);
        EXPECT_EQ(output.getFileNameForOutput("maps/a.png"), "a.png");
    }
    osgDB::ifstream file(folder.file("own.cfg"));
    osgDB::Input input;
    input.attach(&file);
    float scale = 0;
    EXPECT_FALSE(input.readNode());
    EXPECT_TRUE(input.read("scale", scale) && scale == 2.5f);
    EXPECT_FALSE(input.readStateAttribute());
    EXPECT_TRUE(osg::ref_ptr(input.readDrawable()).valid());
    EXPECT_TRUE(input.eof());
}

TEST(LegacyTokens, EachHasItsTextTypeAndDepth)
{
    using F = osgDB::Field;
    std::istringstream text(R"(a{"" "q \"r\" \b"'it\'s' "12" 010 -0x1F 1e-3 1,5 nan{}}end)");
    const std::tuple<std::string, F::FieldType, int> expected[] = {
        {"a", F::WORD, 0},          {"{", F::OPEN_BRACKET, 1},  {"", F::BLANK, 1},      {"q \"r\" \\b", F::STRING, 1},
        {"it's", F::STRING, 1},     {"12", F::STRING, 1},       {"010", F::INTEGER, 1}, {"-0x1F", F::INTEGER, 1},
        {"1e-3", F::REAL, 1},       {"1,5", F::WORD, 1},        {"nan", F::WORD, 1},    {"{", F::OPEN_BRACKET, 2},
        {"}", F::CLOSE_BRACKET, 1}, {"}", F::CLOSE_BRACKET, 0}, {"end", F::WORD, 0}};
    osgDB::FieldReaderIterator tokens;
    tokens.attach(&text);
    int pos = 0;
    for (const auto& token : expected)
    {
        const F& field = tokens[pos++];
        EXPECT_EQ(std::make_tuple(field.getText(), field.getFieldType(), field.getNoNestedBrackets()), token);
    }
    EXPECT_TRUE(tokens[6].matchInt(8) && tokens[6].matchFloat(10) && tokens[7].matchInt(-31) && tokens[10].isFloat());
    EXPECT_FALSE(tokens[5].isFloat() || tokens[pos].getStr() || tokens[-1].getStr());

    tokens.insert(1, "new");
    EXPECT_TRUE(tokens.matchSequence("%w new { %s"));
    tokens += 2;
    tokens.advanceOverCurrentFieldOrBlock();
    EXPECT_TRUE(tokens[0].matchWord("ending", 3));
    EXPECT_TRUE((++tokens).eof());
}

} // namespace dotosgTest
