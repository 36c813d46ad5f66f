// A wrapper as an application writes one.
#include "NativeFiles.h"

#include <osgDB/ObjectWrapper>

#define TEST_ACCESSORS(TYPE, NAME, MEMBER)                                                                             \
    TYPE get##NAME() const { return MEMBER; }                                                                          \
    void set##NAME(TYPE value) { MEMBER = value; }

namespace shop
{

class Lamp : public osg::Group
{
public:
    enum Shade
    {
        PAPER,
        GLASS
    };
    using Prices = std::map<int, float>;
    using Days = std::vector<int>;

    Lamp() = default;
    Lamp(const Lamp& other, const osg::CopyOp& copyop) : Group(other, copyop) {}
    META_Node(shop, Lamp)

    TEST_ACCESSORS(float, Watts, watts)
    TEST_ACCESSORS(unsigned int, Code, code)
    TEST_ACCESSORS(Shade, Shade, shade)
    TEST_ACCESSORS(const std::string&, Maker, maker)
    TEST_ACCESSORS(const Prices&, Prices, prices)
    TEST_ACCESSORS(const Days&, Days, days)
    Prices& getPrices() { return prices; }
    const osg::Node* getSocket() const { return socket.get(); }
    void setSocket(osg::Node* node) { socket = node; }

    float watts = 40;
    unsigned int code = 0;
    Shade shade = PAPER;
    std::string maker;
    Prices prices;
    Days days;
    osg::ref_ptr<osg::Node> socket;
    osg::Vec2 size;
};

namespace
{

bool checkSize(const Lamp&) { return true; }

bool readSize(osgDB::InputStream& is, Lamp& lamp)
{
    is >> is.BEGIN_BRACKET >> is.PROPERTY("Inches") >> lamp.size >> is.END_BRACKET;
    return true;
}

bool writeSize(osgDB::OutputStream& os, const Lamp& lamp)
{
    os << os.BEGIN_BRACKET << std::endl
       << os.PROPERTY("Inches") << lamp.size << std::endl
       << os.END_BRACKET << std::endl;
    return true;
}

} // namespace

REGISTER_CUSTOM_OBJECT_WRAPPER(Shop, shop_Lamp, new shop::Lamp, shop::Lamp,
                               "osg::Object osg::Node osg::Group shop::Lamp")
{
    static_cast<void>(domain);
    ADD_HEXINT_SERIALIZER(Code, 0);
    BEGIN_ENUM_SERIALIZER(Shade, PAPER);
    ADD_ENUM_VALUE(PAPER);
    ADD_ENUM_VALUE(GLASS);
    END_ENUM_SERIALIZER();
    ADD_STRING_SERIALIZER(Maker, "");
    ADD_MAP_SERIALIZER(Prices, Lamp::Prices, osgDB::BaseSerializer::RW_INT, osgDB::BaseSerializer::RW_FLOAT);
    ADD_LIST_SERIALIZER(Days, Lamp::Days);
    ADD_OBJECT_SERIALIZER(Socket, osg::Node, nullptr);
    ADD_USER_SERIALIZER(Size);
    UPDATE_TO_VERSION_SCOPED(2)
    ADD_FLOAT_SERIALIZER(Watts, 40.0f);
}

TEST(ApplicationWrappers, EveryKindOfPropertyComesBack)
{
    const osg::ref_ptr<Lamp> lamp = new Lamp;
    lamp->code = 0xbeef;
    lamp->shade = Lamp::GLASS;
    lamp->maker = "A & B";
    lamp->prices = {{1, 2.5f}, {10, 20}};
    lamp->days = {3, 1, 2};
    lamp->socket = new osg::Node;
    lamp->addChild(lamp->socket);
    lamp->size.set(4, 9);

    EXPECT_TRUE(nativeTest::has(nativeTest::write(*lamp, nativeTest::text), "Code 0xbeef \n  Shade GLASS"));
    for (const std::string& encoding : {nativeTest::text, nativeTest::xml, nativeTest::binary})
    {
        const auto back = nativeTest::roundTrip(lamp, encoding);
        EXPECT_TRUE(std::tie(back->code, back->shade, back->maker, back->prices, back->days, back->size) ==
                    std::tie(lamp->code, lamp->shade, lamp->maker, lamp->prices, lamp->days, lamp->size))
            << encoding;
        EXPECT_EQ(back->socket.get(), back->getChild(0));
    }
}

TEST(ApplicationWrappers, TheDomainVersionDecidesWhichPropertiesExist)
{
    const osg::ref_ptr<Lamp> lamp = new Lamp;
    lamp->watts = 60;
    for (const std::string& encoding : {nativeTest::text, nativeTest::xml, nativeTest::binary})
    {
        EXPECT_EQ(nativeTest::roundTrip(lamp, encoding + " CustomDomains=Shop:1")->watts, 40);
        EXPECT_EQ(nativeTest::roundTrip(lamp, encoding + " CustomDomains=Other:7;Shop:2")->watts, 60);
    }
}

} // namespace shop
