#include <osg/io_utils>

namespace osg
{

namespace
{

template<class MatrixType> std::ostream& printMatrix(std::ostream& output, const MatrixType& matrix)
{
    output << "{\n";
    for (int i = 0; i < 16; ++i) output << (i % 4 == 0 ? "\t" : "") << matrix.ptr()[i] << (i % 4 == 3 ? " \n" : " ");
    return output << '}' << std::endl;
}

template<class FourNumbers> std::istream& readFourNumbers(std::istream& input, FourNumbers& target)
{
    Vec4d numbers;
    if (input >> numbers) target.set(numbers);
    return input;
}

} // namespace

std::ostream& operator<<(std::ostream& output, const Matrixf& m) { return printMatrix(output, m); }
std::ostream& operator<<(std::ostream& output, const Matrixd& m) { return printMatrix(output, m); }
std::ostream& operator<<(std::ostream& output, const Quat& quat) { return output << quat.asVec4(); }
std::istream& operator>>(std::istream& input, Quat& quat) { return readFourNumbers(input, quat); }
std::ostream& operator<<(std::ostream& output, const Plane& plane) { return output << plane.asVec4(); }
std::istream& operator>>(std::istream& input, Plane& plane) { return readFourNumbers(input, plane); }

} // namespace osg
