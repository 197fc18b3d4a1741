declare module '*?page' {
  const page: { script: string; style: string };
  export default page;
}
