export default function install() {}
