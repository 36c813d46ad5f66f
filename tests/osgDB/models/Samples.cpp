#include "ModelFiles.h"

namespace test::models
{
namespace
{
std::string samplePositions() { return bytesOf<float>({0.5f, 0, 0, 1.5f, 0, 0, 0, 1.25f, 0.75f}); }

std::string chunk(std::uint16_t id, const std::string& body)
{
    return bytesOf({id}) + bytesOf({std::uint32_t(body.size() + 6)}) + body;
}
} // namespace

const std::string objSample = R"(mtllib paint.mtl
v 0.5 0 0
v 1.5 0 0
v 0 1.25 0.75
vt 0 0
vt 1 0
vt 0 0.5
usemtl paint
f 1/1 2/2 3/3
)";

const std::string mtlSample = R"(newmtl paint
Kd 0.25 0.5 0.75
Ks 0.5 0.5 0.5
Ns 500
)";

const std::string stlSample = R"(solid part
facet normal 0 0 0
outer loop
vertex 0.5 0 0
vertex 1.5 0 0
vertex 0 1.25 0.75
endloop
endfacet
endsolid part
)";

const std::string plySample = R"(ply
format ascii 1.0
element vertex 3
property float x
property float y
property float z
element face 1
property list uchar int vertex_indices
end_header
0.5 0 0
1.5 0 0
0 1.25 0.75
3 0 1 2
)";

const std::string daeSample = R"(<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="2"/><up_axis>Y_UP</up_axis></asset>
<library_effects><effect id="effect"><profile_COMMON><technique sid="common"><phong>
<diffuse><color>
0.25 0.5 0.75 1
</color></diffuse>
<shininess><float>12.5</float></shininess>
</phong></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="paint"><instance_effect url="#effect"/></material></library_materials>
<library_geometries><geometry id="shape"><mesh>
<source id="points"><float_array id="numbers" count="9">0.5 0 0 1.5 0 0 0 1.25 0.75</float_array>
<technique_common><accessor source="#numbers" count="3" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
</accessor></technique_common></source>
<vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
<triangles count="1" material="slot"><input semantic="VERTEX" source="#corners" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene"><node id="part" name="part">
<translate sid="place">0 0 0</translate>
<instance_geometry url="#shape"><bind_material><technique_common>
<instance_material symbol="slot" target="#paint"/>
</technique_common></bind_material></instance_geometry>
</node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
)";

const std::string fbxSample = R"(FBXHeaderExtension: {
FBXVersion: 7400
}
GlobalSettings: {
Properties70: {
P: "UpAxis", "int", "Integer", "",1
P: "FrontAxis", "int", "Integer", "",2
P: "FrontAxisSign", "int", "Integer", "",1
}
}
Objects: {
Geometry: 1, "Geometry::shape", "Mesh" {
Vertices: *9 {
a: 0.5,0,0,1.5,0,0,0,1.25,0.75
}
PolygonVertexIndex: *3 {
a: 0,1,-3
}
}
Model: 2, "Model::part", "Mesh" {
Version: 232
}
}
Connections: {
C: "OO",2,0
C: "OO",1,2
}
)";

std::string binaryStlSample()
{
    return "solid" + std::string(75, ' ') + bytesOf<std::uint32_t>({1}) + bytesOf<float>({0, 0, -1}) +
           samplePositions() + bytesOf<std::uint16_t>({0});
}

std::string binaryPlySample()
{
    return replaced(plySample.substr(0, plySample.find("0.5")), "ascii", "binary_little_endian") + samplePositions() +
           '\3' + bytesOf<std::int32_t>({0, 1, 2});
}

std::string threeDsSample()
{
    const std::string mesh = chunk(0x4110, bytesOf<std::uint16_t>({3}) + samplePositions()) +
                             chunk(0x4120, bytesOf<std::uint16_t>({1, 0, 1, 2, 0}));
    return chunk(0x4D4D, chunk(0x3D3D, chunk(0x4000, std::string("part") + '\0' + chunk(0x4100, mesh))));
}

std::string glbOf(std::string json, const std::string& buffer)
{
    json.append(4 - json.size() % 4, ' ');
    const auto sizeOf = [](std::size_t size) { return bytesOf({std::uint32_t(size)}); };
    const std::string chunks = sizeOf(json.size()) + "JSON" + json + sizeOf(buffer.size()) + "BIN" + '\0' + buffer;
    return "glTF" + sizeOf(2) + sizeOf(12 + chunks.size()) + chunks;
}

Gltf::Gltf() { add("VEC3", GL_FLOAT, 9, samplePositions()); }

int Gltf::addFloats(const std::string& type, std::initializer_list<float> values)
{
    return add(type, GL_FLOAT, values.size(), bytesOf(values));
}

int Gltf::addJoints(std::initializer_list<std::uint16_t> joints)
{
    return add("VEC4", GL_UNSIGNED_SHORT, joints.size(), bytesOf(joints));
}

int Gltf::add(const std::string& type, int componentType, std::size_t values, const std::string& bytes)
{
    using std::to_string;
    const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : std::size_t(type.back() - '0');
    const std::string start = _count > 0 ? ",{" : "{";
    _views += start + R"("buffer":0,"byteOffset":)" + to_string(_buffer.size()) + R"(,"byteLength":)" +
              to_string(bytes.size()) + '}';
    _accessors += start + R"("bufferView":)" + to_string(_count) + R"(,"componentType":)" + to_string(componentType) +
                  R"(,"count":)" + to_string(values / width) + R"(,"type":")" + type + "\"}";
    _buffer += bytes;
    return _count++;
}

std::string Gltf::text(const std::string& members) const
{
    return "{\n\"asset\": {\"version\":\"2.0\"},\n" + std::string(R"("scene":0,"scenes":[{"nodes":[0]}],)") + members +
           R"(,"bufferViews":[)" + _views + R"(],"accessors":[)" + _accessors + R"(],"buffers":[{"byteLength":)" +
           std::to_string(_buffer.size()) + R"(,"uri":)" + dataUri("application/octet-stream", _buffer) + "}]}\n";
}

std::string Gltf::triangle(const std::string& primitive, const std::string& members) const
{
    return text(R"("nodes":[{"name":"part","mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0)" +
                primitive + "}]}]" + members);
}
} // namespace test::models
