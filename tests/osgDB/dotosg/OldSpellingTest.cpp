#include "LegacyFiles.h"

#include <osg/Camera>
#include <osg/MatrixTransform>
#include <osg/Switch>

namespace dotosgTest
{

namespace
{

using Points = std::vector<osg::Vec3>;

/// Each pair must give the same object, in silence.
void expectSame(std::initializer_list<std::pair<std::string, std::string>> oldAndNew)
{
    const test::CapturedMessages messages;
    for (const auto& [old, modern] : oldAndNew)
        EXPECT_EQ(properties(*parseAs<osg::Object>(old)), properties(*parseAs<osg::Object>(modern))) << old;
    EXPECT_EQ(messages.text(), "");
}

} // namespace

TEST(LegacySpellings, OldNodesMeanWhatNewOnesDo)
{
    const std::string shift = "1 0 0 0 0 1 0 0 0 0 1 0 4 5 6 1 }";
    expectSame(
        {{"DCS { Type STATIC referenceFrame RELATIVE_TO_ABSOLUTE Matrix { DataVariance DYNAMIC UniqueID 7 " + shift +
              "}",
          "MatrixTransform { DataVariance STATIC referenceFrame ABSOLUTE Matrix { " + shift + "}"},
         {"Transform { Matrix { " + shift + " Node {} }",
          "Transform { MatrixTransform { Matrix { " + shift + " Node {} } }"},
         {"EarthSky {}", "osg::ClearNode {}"},
         {"CameraNode { transformOrder POST_MULTIPLE }", "Camera { transformOrder POST_MULTIPLY }"},
         {"Geode { num_geosets 1 Geometry {} }", "Geode { Geometry {} }"},
         {"Node { description 'a' description \"b\" nodeMask 010 }", "Node { description { \"a\" \"b\" } nodeMask 8 }"},
         {"Node { UpdateCallback { NodeCallback {} } }", "Node { UpdateCallbacks { NodeCallback {} } }"},
         {"LOD { Ranges 3 { 0 5 9 } }", "LOD { RangeList { 0 5 5 9 } }"},
         {"AutoTransform { autoRotateToScreen TRUE autoScaleTransistionWidthRatio .5 }",
          "AutoTransform { autoRotateMode ROTATE_TO_SCREEN autoScaleTransitionWidthRatio 5e-1 }"},
         {"Grid { NumColumnsAndRows 1 1 Heights { 2. } }", "HeightField { NumColumnsAndRows 1 1 Heights { +2 } }"}});
}

TEST(LegacySpellings, OldStateMeansWhatNewStateDoes)
{
    expectSame(
        {{"GeoState { transparency ON lighting OVERRIDE_OFF texturing ON colortable ON texgening ON TexGen { mode "
          "SPHERE_MAP } }",
          "StateSet { rendering_hint TRANSPARENT_BIN GL_BLEND ON GL_LIGHTING OVERRIDE|OFF textureUnit 0 {"
          " GL_TEXTURE_2D ON GL_TEXTURE_GEN_S ON GL_TEXTURE_GEN_T ON GL_TEXTURE_GEN_R ON"
          " GL_TEXTURE_GEN_Q ON TexGen { mode SPHERE_MAP } } }"},
         {"GeoState {}", "StateSet { rendering_hint OPAQUE_BIN }"},
         {"StateSet { renderBinMode ENCLOSE 3553 ON Texture { mag_filter ANISOTROPIC subloadMode OFF } Transparency {} "
          "}",
          "StateSet { renderBinMode USE BlendFunc {} textureUnit 0 { GL_TEXTURE_2D ON Texture2D {} } }"},
         {"Material { diffuseColor FRONT 1 0 0 emissiveColor 0 1 0 }",
          "Material { diffuseColor FRONT 1 0 0 1 emissionColor 0 1 0 1 }"},
         {"Material { ambientColor 1 1 1 diffuseColor 1 1 1 specularColor 0 0 0 transparency 0.25 }",
          "Material { ambientColor 1 1 1 .75 diffuseColor 1 1 1 .75 specularColor 0 0 0 .75 emissionColor 0 0 0 .75 }"},
         {"Depth { writeMask OFF }", "Depth { writeMask FALSE }"},
         {"Texture2D { sourceType GL_FLOAT }", "Texture2D { sourceType 5126 }"},
         {"Program { AttribBindingLocation 6 tangent }", "Program { AttribBindingLocation tangent 6 }"},
         {"Uniform { name \"u\" vec3 1 2 3 }", "Uniform { name \"u\" type vec3 1 FloatArray 3 { 1 2 3 } }"},
         {"Uniform { sampler2D 2 }", "Uniform { type sampler2D 1 IntArray 1 { 2 } }"},
         {"Uniform { type unsigned int 1 UIntArray 1 { 2 } }", "Uniform { type uint 1 UIntArray 1 { 2 } }"},
         {"Uniform { mat4 Matrix { 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 } }",
          "Uniform { type mat4 1 FloatArray 16 { 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 } }"}});
}

TEST(LegacySpellings, ASwitchValueCountsWhereverItStands)
{
    using Values = osg::Switch::ValueList;
    const auto valuesOf = [](const std::string& fields) {
        return parseAs<osg::Switch>("Switch {" + fields + '}')->getValueList();
    };
    EXPECT_EQ(valuesOf("value 1 Node {} Node {}"), (Values{false, true}));
    EXPECT_EQ(valuesOf("Node {} Node {} value 0"), (Values{true, false}));
    EXPECT_EQ(valuesOf("value -1 Node {}"), Values{false});
    EXPECT_EQ(valuesOf("value 2000000000 Node {}"), Values{false});
    EXPECT_EQ(valuesOf("value ALL_CHILDREN_OFF Node {}"), Values{false});
    EXPECT_EQ(valuesOf("value ALL_CHILDREN_ON Node {}"), Values{true});
}

TEST(LegacySpellings, TheBareHexadecimalOfACameraIsRead)
{
    const test::CapturedMessages messages;
    for (const char* format : {"1908", "6408", "0x1908"})
    {
        const auto camera =
            parseAs<osg::Camera>(std::string("Camera { bufferComponent COLOR_BUFFER { internalFormat ") + format +
                                 " face ffffffff } num_children a }");
        EXPECT_EQ(camera->getBufferAttachmentMap()[camera->COLOR_BUFFER]._internalFormat, GLenum(GL_RGBA));
        EXPECT_EQ(camera->getBufferAttachmentMap()[camera->COLOR_BUFFER]._face, ~0u);
    }
    EXPECT_EQ(messages.text(), "");
}

TEST(LegacyGeometry, EachArrayIsLookedUpThroughItsOwnIndices)
{
    const auto geode = parseAs<osg::Geode>(R"(Geode {
        Geometry {
            Primitives 1 { DrawArrays TRIANGLES 0 6 }
            VertexArray UniqueID corners Vec3Array 4 { 0 0 0  1 0 0  1 1 0  0 1 0 }
            VertexIndices UShortArray 6 { 0 1 2 0 2 3 }
            NormalBinding PER_VERTEX NormalArray 2 { 0 0 1  0 1 0 } NormalIndices UByteArray 6 { 0 0 0 1 1 1 } }
        Geometry { Primitives 1 { DrawArrays POINTS 0 4 } VertexArray Use corners } })");
    EXPECT_EQ(verticesOf(geode->getChild(0)).asVector(),
              (Points{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}}));
    const auto& normals = dynamic_cast<osg::Vec3Array&>(*geode->getChild(0)->asGeometry()->getNormalArray());
    EXPECT_EQ(normals.asVector(), (Points{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}}));
    EXPECT_EQ(verticesOf(geode->getChild(1)).asVector(), (Points{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}));
}

TEST(LegacyGeometry, PerPrimitiveValuesAreCountedOnThroughTheSets)
{
    const auto geometry = parseAs<osg::Geometry>(R"(Geometry {
        Primitives 2 { DrawArrays LINES 0 4 DrawArrayLengths LINE_STRIP 0 2 { 1 2 } }
        VertexArray 4 { 0 0 0  1 0 0  2 0 0  3 0 0 }
        FogCoordBinding PER_PRIMITIVE FogCoordArray FloatArray 4 { 1 2 3 4 } })");
    const auto& values = dynamic_cast<osg::FloatArray&>(*geometry->getFogCoordArray());
    EXPECT_EQ(values.asVector(), (std::vector<float>{1, 1, 2, 2, 3, 4, 4}));
    EXPECT_EQ(values.getBinding(), osg::Array::BIND_PER_VERTEX);
}

TEST(LegacyGeometry, ASharedArrayCanHaveADifferentBindingForEachUser)
{
    const auto geode = parseAs<osg::Geode>(R"(Geode {
        Geometry { ColorBinding OVERALL ColorArray UniqueID c UVec4bArray 1 { 1 2 3 4 } }
        Geometry { ColorBinding OVERALL ColorArray Use c }
        Geometry { ColorBinding PER_PRIMITIVE_SET ColorArray Use c } })");
    const auto colors = [&](unsigned int i) { return geode->getChild(i)->asGeometry()->getColorArray(); };
    EXPECT_EQ(colors(0), colors(1));
    EXPECT_EQ(colors(0)->getBinding(), osg::Array::BIND_OVERALL);
    EXPECT_EQ(colors(2)->getBinding(), osg::Array::BIND_PER_PRIMITIVE_SET);
}

} // namespace dotosgTest
