// In a browser only the element's own worker has a partner: see web/partnering.ts.
export default undefined;
